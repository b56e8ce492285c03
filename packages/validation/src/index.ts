export * from "./measures/index.js";
export { type Random, seededRandom } from "./random.js";
export * from "./splitters/index.js";
