import type { Model } from "./model.js";

/** A model for each target. Everything else then deals with one target at a time. */
export function splitTargets(model: Model): Model[] {
  const { targets, targetResiduals, ...shared } = model;
  if (!targets) return [model];
  return targets.map((target, c) => {
    const own = (values: number[]): number[] => values.filter((_, at) => at % targets.length === c);
    return {
      ...shared,
      target,
      intercepts: own(model.intercepts),
      columns: model.columns.map((column) => ({ ...column, mean: column.mean && own(column.mean) })),
      terms: model.terms.map((term) => ({ ...term, coefficients: own(term.coefficients) })),
      residuals: targetResiduals?.[c],
    };
  });
}
