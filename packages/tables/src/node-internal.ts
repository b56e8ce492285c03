export { sourceFrom } from "./bytes/file.js";
export { buffersOf, type Helper, readInParts, readPart } from "./parts.js";
