import type { PathData } from "@shrinkfit/solvers/internal";

/** For each feature, the largest λ of the path at which it has a coefficient; NaN if it never has. */
export function entryLambdas({ features, solutions }: PathData): Float64Array {
  const entries = new Float64Array(features).fill(Number.NaN);
  for (const { lambda, indices } of solutions) {
    for (const index of indices) if (!(entries[index % features] >= lambda)) entries[index % features] = lambda;
  }
  return entries;
}
