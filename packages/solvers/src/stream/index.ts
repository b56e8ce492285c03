export { fitPathStream, fitStream, type Streamed } from "./fit.js";
export type { Chunk, ChunkSource } from "./source.js";
export { Summary } from "./summary.js";
