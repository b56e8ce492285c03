import type { FitResult } from "@shrinkfit/model";
import { range } from "d3-array";
import { binMeans, quantileBins } from "./bins.js";
import { type ClassCurves, type ClassScore, classCurves, classScores } from "./classes.js";
import { type RiskGroup, riskGroups } from "./survival.js";
import { MOST_DOTS, type Point, thin } from "./thin.js";

/** The held-out errors of a numeric target. */
export interface Residuals {
  /** The prediction, and the observed value minus it. */
  points: Point[];
  total: number;
}

/** What the held-out predictions show. It is empty when no row was held out. */
export interface HeldOut {
  residuals?: Residuals;
  /** In place of `residuals`, for the first few of several targets. */
  targets?: (Residuals & { target: string })[];
  /** For counts, amounts and shares: the mean prediction and the mean observed value, by tenth of the prediction. */
  tenths?: Point[];
  classes?: ClassCurves[];
  /** The commonest class first. */
  scores?: ClassScore[];
  /** The cutoff of `scores`, if it is not a half. */
  cutoff?: number;
  /** For a survival model, from the lowest risk to the highest. */
  riskGroups?: RiskGroup[];
}

const EXTREMES = 25;
const MOST_TARGETS = 4;

/** An even sample of the rows, and always those with the most extreme residuals. */
function residuals(observed: Float64Array, predicted: Float64Array, dots: number): Residuals {
  const errors = observed.map((value, i) => value - predicted[i]);
  const rows = range(errors.length);
  const kept = new Set(thin(rows, dots));
  const usual =
    errors
      .map(Math.abs)
      .sort()
      .at(-EXTREMES - 1) ?? 0;
  for (const i of rows) if (Math.abs(errors[i]) > usual) kept.add(i);
  return { points: Array.from(kept, (i) => ({ x: predicted[i], y: errors[i] })), total: rows.length };
}

/** Reduces a fit's held-out predictions to what `heldOutFigures` and `classTable` show. */
export function heldOut({
  outOfFold,
  labels,
  model,
  cutoff,
}: Pick<FitResult, "outOfFold" | "labels"> & Partial<FitResult>): HeldOut {
  if (!outOfFold) return {};
  const { rows, observed, predicted, weights, events } = outOfFold;
  if (labels) {
    const scores = classScores(outOfFold, labels, cutoff?.probability);
    return { classes: classCurves(outOfFold, labels), scores, cutoff: cutoff?.probability };
  }
  if (events) return { riskGroups: riskGroups(outOfFold, events) };
  if (model?.targets) {
    const of = (values: Float64Array, k: number): Float64Array =>
      values.subarray(k * rows.length, (k + 1) * rows.length);
    const shown = model.targets.slice(0, MOST_TARGETS);
    return {
      targets: shown.map((target, k) => ({ target, ...residuals(of(observed, k), of(predicted, k), MOST_DOTS / 2) })),
    };
  }
  const linked = model && model.link !== "identity";
  return {
    residuals: residuals(observed, predicted, MOST_DOTS),
    tenths: linked ? binMeans(quantileBins(observed, predicted, 10, weights)) : undefined,
  };
}
