// For packages that read the rows themselves.

export { hasClasses } from "../families/resolve.js";
export { type Combination, type FeatureMap, mapMoments } from "./feature-map.js";
export { checkStreamedNames, fitPathStream, fitStream, type Streamed } from "./fit.js";
export type { TrainingSet } from "./frame.js";
export {
  addToParts,
  checkWidth,
  emptyParts,
  listParts,
  MAX_FEATURES,
  mergeParts,
  type PartedRows,
  type PartSums,
} from "./parts.js";
export { addToProbes, emptyProbeSums, mergeProbeSums, type ProbeRequest, type ProbeSums } from "./probes.js";
export { checkStreamable, NewtonRounds, type Summarized } from "./rounds.js";
export type { Chunk, ChunkSource } from "./source.js";
export { ChunkReader, codingOf, countLabels } from "./source.js";
export { type Division, summarizeChunks } from "./summarize.js";
export { Summary } from "./summary.js";
