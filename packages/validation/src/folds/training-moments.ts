import type { Moments } from "@shrinkfit/linalg";
import type { Problem } from "@shrinkfit/solvers/internal";
import type { Split } from "../splitters/index.js";
import { mergeMoments } from "./fold.js";
import { foldMoments } from "./fold-moments.js";
import { planFolds } from "./plan.js";

/** Gives the moments of any split's training rows after one pass over x, where the problem and the splits allow that. */
export function trainingMoments(
  { rows, settings }: Problem,
  splits: Split[],
): (training: Int32Array) => Moments | undefined {
  const parts = foldMoments(rows, planFolds({ folds: () => splits }, rows, settings), settings.threads);
  return (training) => {
    const k = splits.findIndex(
      ({ train }) => train.length === training.length && train.every((row, at) => row === training[at]),
    );
    return parts && k >= 0 ? mergeMoments(parts, k) : undefined;
  };
}
