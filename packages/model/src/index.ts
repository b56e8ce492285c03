export type { Model } from "./types/model.js";
export * from "./types/options.js";
export type * from "./types/result.js";
