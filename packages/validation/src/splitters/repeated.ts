import { checkCount } from "../check.js";
import { type FoldOptions, kFold } from "./k-fold.js";
import type { Split, Splitter } from "./split.js";
import { stratifiedKFold } from "./stratified.js";

/** How many folds, and how often they are drawn anew. */
export interface RepeatedOptions extends FoldOptions {
  /** Default 5. */
  repeats?: number;
  stratified?: boolean;
}

/** K-fold with the seeds seed, seed + 1, …, which averages away the luck of one division. */
export function repeatedKFold({ repeats = 5, stratified = false, folds, seed = 1 }: RepeatedOptions = {}): Splitter {
  checkCount(repeats, "repeats", 1);
  const once = stratified ? stratifiedKFold : kFold;
  const splitters = Array.from({ length: repeats }, (_, repeat) => once({ folds, seed: seed + repeat }));
  return (rows: number, y: Float64Array): Split[] => splitters.flatMap((splitter) => splitter(rows, y));
}
