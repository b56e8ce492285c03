import type { OutOfFold } from "@shrinkfit/model";
import { areaUnderCurve, confusionMatrix } from "@shrinkfit/validation";
import { cumsum, maxIndex, sort, sum } from "d3-array";
import { type Bin, binMeans, quantileBins } from "./bins.js";
import type { Point } from "./thin.js";

/** The weights of the rows of each outcome, if a class is predicted from this probability on. */
export interface Outcomes {
  cutoff: number;
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

/** How well the held-out probabilities of one class tell it from the rest. */
export interface ClassCurves {
  label: string;
  auc: number;
  /** The false and the true positive rate. */
  roc: Point[];
  /** The mean predicted probability and the observed share, in bins of about equal count. */
  calibration: Point[];
  /** At up to 300 falling cutoffs. At the last, every row is predicted positive. */
  outcomes: Outcomes[];
}

/** How the rows of one class were classified. Rows count by their weights. */
export interface ClassScore {
  label: string;
  rows: number;
  right: number;
  /** How many rows were given this class. */
  predicted: number;
  /** The wrong class that they were given most often. */
  mistakenFor?: string;
}

const MOST_CLASSES = 6;
const MOST_CUTOFFS = 300;

function outcomesOf(bins: readonly Bin[]): Outcomes[] {
  const falling = bins.toReversed();
  const positives = cumsum(falling, ({ observed }) => observed);
  const negatives = cumsum(falling, ({ weight, observed }) => weight - observed);
  const last = bins.length - 1;
  return falling.map(({ from }, k) => ({
    cutoff: from,
    truePositives: positives[k],
    falsePositives: negatives[k],
    falseNegatives: positives[last] - positives[k],
    trueNegatives: negatives[last] - negatives[k],
  }));
}

/** The share of the positive rows that are predicted so. */
export function recallOf({ truePositives, falseNegatives }: Outcomes): number {
  return truePositives / (truePositives + falseNegatives);
}

/** The share of the rows predicted positive that are so. */
export function precisionOf({ truePositives, falsePositives }: Outcomes): number {
  return truePositives / (truePositives + falsePositives);
}

/** The curves of the positive class, or of each of the commonest classes against the rest. */
export function classCurves({ observed, predicted, weights }: OutOfFold, labels: readonly string[]): ClassCurves[] {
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
      const outcomes = outcomesOf(quantileBins(hits, probabilities, MOST_CUTOFFS, weights));
      const corners = outcomes.map((at) => ({
        x: at.falsePositives / (at.falsePositives + at.trueNegatives),
        y: recallOf(at),
      }));
      return {
        label: labels[k],
        auc: areaUnderCurve(hits, probabilities, weights),
        roc: [{ x: 0, y: 0 }, ...corners],
        calibration: binMeans(quantileBins(hits, probabilities, groups, weights)),
        outcomes,
      };
    });
}

/** The commonest class first. */
export function classScores(held: OutOfFold, labels: readonly string[], cutoff?: number): ClassScore[] {
  const counts = confusionMatrix(held.observed, held.predicted, { weights: held.weights, cutoff });
  const scores = counts.map((given, k) => {
    const wrong = maxIndex(given, (count, other) => (other === k || count === 0 ? undefined : count));
    const predicted = sum(counts, (row) => row[k]);
    return { label: labels[k], rows: sum(given), right: given[k], predicted, mistakenFor: labels[wrong] };
  });
  return sort(scores, (score) => -score.rows).filter((score) => score.rows > 0);
}
