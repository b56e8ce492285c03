import type { FitResult, OutOfFold } from "@shrinkfit/model";
import { areaUnderCurve } from "@shrinkfit/validation";
import { bisectLeft, cumsum, maxIndex, range, sort, sum } from "d3-array";
import { MOST_DOTS, type Point, thin } from "./thin.js";

export interface Residuals {
  /** The prediction, and the observed value minus it. */
  points: Point[];
  total: number;
}

export interface ClassCurves {
  label: string;
  auc: number;
  /** The false and the true positive rate. */
  roc: Point[];
  /** The mean predicted probability and the observed share, in bins of about equal count. */
  calibration: Point[];
}

/** How the rows of one class were classified. Rows count by their weights. */
export interface ClassScore {
  label: string;
  rows: number;
  right: number;
  /** The wrong class that they were given most often. */
  mistakenFor?: string;
}

/** Empty when no row was held out. */
export interface HeldOut {
  residuals?: Residuals;
  classes?: ClassCurves[];
  /** The commonest class first. */
  scores?: ClassScore[];
}

const EXTREMES = 25;
const MOST_CLASSES = 6;
const ROC_CORNERS = 300;

/** An even sample of the rows, and always those with the most extreme residuals. */
function residuals({ observed, predicted }: OutOfFold): Residuals {
  const errors = observed.map((value, i) => value - predicted[i]);
  const rows = range(errors.length);
  const kept = new Set(thin(rows, MOST_DOTS));
  const cutoff =
    errors
      .map(Math.abs)
      .sort()
      .at(-EXTREMES - 1) ?? 0;
  for (const i of rows) if (Math.abs(errors[i]) > cutoff) kept.add(i);
  return { points: Array.from(kept, (i) => ({ x: predicted[i], y: errors[i] })), total: rows.length };
}

/** Weighted sums over the rows whose probabilities lie between two quantiles. */
interface Bin {
  weight: number;
  predicted: number;
  observed: number;
}

function quantileBins(hits: Float64Array, probabilities: Float64Array, count: number, weights?: Float64Array): Bin[] {
  const edges = thin(probabilities.toSorted(), count + 1).slice(0, -1);
  if (hits.length > count) edges.shift();
  const bins = Array.from({ length: edges.length + 1 }, () => ({ weight: 0, predicted: 0, observed: 0 }));
  probabilities.forEach((probability, i) => {
    const bin = bins[bisectLeft(edges, probability)];
    const weight = weights?.[i] ?? 1;
    bin.weight += weight;
    bin.predicted += weight * probability;
    bin.observed += weight * hits[i];
  });
  return bins.filter(({ weight }) => weight > 0);
}

function roc(bins: Bin[]): Point[] {
  const falling = bins.toReversed();
  const positives = cumsum(falling, ({ observed }) => observed);
  const negatives = cumsum(falling, ({ weight, observed }) => weight - observed);
  const last = bins.length - 1;
  const corners = falling.map((_, k) => ({ x: negatives[k] / negatives[last], y: positives[k] / positives[last] }));
  return [{ x: 0, y: 0 }, ...corners];
}

function calibration(bins: Bin[]): Point[] {
  return bins.map(({ weight, predicted, observed }) => ({ x: predicted / weight, y: observed / weight }));
}

/** ROC and calibration of the positive class, or of each of the commonest classes against the rest. */
function classCurves({ observed, predicted, weights }: OutOfFold, labels: readonly string[]): ClassCurves[] {
  const rows = observed.length;
  const binomial = predicted.length === rows;
  const counts = labels.map(() => 0);
  for (const position of observed) counts[position]++;
  const classes = binomial ? [1] : sort(labels.keys(), (k) => -counts[k]).slice(0, MOST_CLASSES);
  return classes
    .filter((k) => counts[k] > 0 && counts[k] < rows)
    .map((k) => {
      const hits = observed.map((position) => Number(position === k));
      const probabilities = binomial ? predicted : predicted.subarray(k * rows, (k + 1) * rows);
      const groups = Math.min(10, Math.max(3, Math.floor(rows / 15)));
      return {
        label: labels[k],
        auc: areaUnderCurve(hits, probabilities, weights),
        roc: roc(quantileBins(hits, probabilities, ROC_CORNERS, weights)),
        calibration: calibration(quantileBins(hits, probabilities, groups, weights)),
      };
    });
}

function classScores({ observed, predicted, weights }: OutOfFold, labels: readonly string[]): ClassScore[] {
  const rows = observed.length;
  const likeliest = (i: number): number =>
    predicted.length === rows ? Number(predicted[i] > 0.5) : maxIndex(labels, (_, k) => predicted[k * rows + i]);
  const counts = labels.map(() => new Float64Array(labels.length));
  for (let i = 0; i < rows; i++) counts[observed[i]][likeliest(i)] += weights?.[i] ?? 1;
  const scores = counts.map((given, k) => {
    const wrong = maxIndex(given, (count, other) => (other === k || count === 0 ? undefined : count));
    return { label: labels[k], rows: sum(given), right: given[k], mistakenFor: labels[wrong] };
  });
  return sort(scores, (score) => -score.rows).filter((score) => score.rows > 0);
}

export function heldOut({ outOfFold, labels }: Pick<FitResult, "outOfFold" | "labels">): HeldOut {
  if (!outOfFold) return {};
  if (!labels) return { residuals: residuals(outOfFold) };
  return { classes: classCurves(outOfFold, labels), scores: classScores(outOfFold, labels) };
}
