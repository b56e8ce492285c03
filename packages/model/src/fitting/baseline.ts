import { columnMoments, denseMatrix, withWorkspace } from "@shrinkfit/linalg/internal";
import type { Model } from "@shrinkfit/predict";
import { type Fit, predictLink } from "@shrinkfit/solvers";
import { resolveFamily } from "@shrinkfit/solvers/internal";
import { strataIn } from "../data/survival.js";
import type { Job } from "./prepare.js";

/**
 * A survival fit with the constant that gives the average row a relative risk of 1, and that row's cumulative hazard.
 * A row of zeros, such as one from the year 0, would be no use to compare with.
 */
export function withBaseline({ recipe, data, prepared }: Job, fit: Fit): { fit: Fit; baseline: Model["baseline"] } {
  const { sample, y, weights, offset } = data;
  const link = predictLink(fit, prepared.x);
  const [mean] = columnMoments(denseMatrix({ rows: link.length, columns: 1, values: link }), weights).means;
  const hazards = withWorkspace(1, (space) => {
    const bound = resolveFamily(fit.family).bind(space, y, weights);
    bound.link.set(link.map((eta, row) => eta - mean + (offset?.[row] ?? 0)));
    bound.evaluate();
    return bound.baseline?.() ?? [];
  });
  const { strata } = recipe.plan.roles;
  const labels = strata === undefined ? undefined : strataIn(sample, strata).labels;
  return {
    fit: { ...fit, intercept: fit.intercept - mean },
    baseline: hazards
      .sort((a, b) => a.stratum - b.stratum)
      .map(({ stratum, ...steps }) => ({ ...(labels && { stratum: labels[stratum] }), ...steps })),
  };
}
