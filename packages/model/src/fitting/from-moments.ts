import type { Moments } from "@shrinkfit/linalg";
import { checkSettings, familyKind, mapMoments, pilotFactors } from "@shrinkfit/solvers/internal";
import { termwiseOptions } from "./penalties.js";
import { keptTerms, type Prepared, solverOptions } from "./prepare.js";
import { type Recipe, traitsOf } from "./recipe.js";

/** Beyond this many terms, scoring each fold's rows costs less than the products of all pairs do. */
const MOST_FILTERED = 600;

/** Whether what the recipe learns from the target is best learned from moments. */
export function learnsFromMoments({ plan, layout, options: { filter } }: Recipe): boolean {
  if (!familyKind(plan.target.family).traits.quadratic) return false;
  return !filter || (["variance", "correlation"].includes(filter.method) && layout.terms.length <= MOST_FILTERED);
}

/** What `prepare` learns from some rows, from the moments of their terms and target. With it come those of the kept terms. */
export function prepareMoments(
  recipe: Recipe,
  all: Moments,
): Pick<Prepared, "kept" | "termwise"> & { moments: Moments } {
  const target = all.columns - 1;
  const variances = all.means.map((_, j) => all.covariance(j, j));
  const correlation = (j: number): number =>
    Math.min(Math.abs(all.covariance(j, target)) / Math.sqrt(variances[j]) / Math.sqrt(variances[target]), 1) || 0;
  const kept = keptTerms(recipe, (method) =>
    variances.slice(0, target).map((variance, j) => (method === "variance" ? variance : correlation(j))),
  );
  const moments = mapMoments(
    all,
    kept.map((k) => ({ shift: 0, combination: [[k, 1]] })),
  );
  const termwise = termwiseOptions(recipe, kept);
  if (traitsOf(recipe).reweighted) {
    termwise.penaltyFactors = pilotFactors(
      moments,
      checkSettings({ ...solverOptions(recipe), ...termwise }, kept.length),
    );
  }
  return { kept, termwise, moments };
}
