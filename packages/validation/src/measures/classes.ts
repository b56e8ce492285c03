import { areaUnderCurve, averagePrecision } from "./auc.js";
import { meanSquaredError } from "./errors.js";

type Numbers = ArrayLike<number>;

/** How probabilities become classes, and how rows count. */
export interface ClassOptions {
  weights?: Numbers;
  /** Of two classes, class 1 is predicted when its probability is at least this. By default, when it is above a half. */
  cutoff?: number;
}

/** With more than two classes, precision, recall and F1 are means over the classes that occur or are predicted. */
export type ClassMeasures = {
  accuracy: number;
  /** The accuracy of always guessing the commonest class. */
  baselineAccuracy: number;
  /** The share of predicted positives that are positive; 0 if none is predicted. */
  precision: number;
  /** The share of positives that are predicted so; 0 if there is none. */
  recall: number;
  /** The harmonic mean of precision and recall. */
  f1: number;
  auc: number;
  averagePrecision: number;
  /** The mean squared error of the probabilities. With more than two classes it is summed over them. */
  brier: number;
};

/**
 * The weight of the rows at `counts[observed][predicted]`. `y` holds positions of classes. `probabilities` has those of
 * class 1, or a column for each class.
 */
export function confusionMatrix(y: Numbers, probabilities: Numbers, options: ClassOptions = {}): number[][] {
  const { weights, cutoff } = options;
  const rows = y.length;
  const columns = probabilities.length / rows;
  const classes = columns > 1 ? columns : 2;
  const counts = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  for (let i = 0; i < rows; i++) {
    const positive = cutoff === undefined ? probabilities[i] > 0.5 : probabilities[i] >= cutoff;
    let predicted = columns === 1 && positive ? 1 : 0;
    for (let k = 1; k < columns; k++)
      if (probabilities[k * rows + i] > probabilities[predicted * rows + i]) predicted = k;
    counts[y[i]][predicted] += weights ? weights[i] : 1;
  }
  return counts;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * How well probabilities classify, as scikit-learn defines each measure. The arguments are those of `confusionMatrix`.
 *
 * @example
 * classMeasures([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], { cutoff: 0.3 }).recall; // 1
 */
export function classMeasures(y: Numbers, probabilities: Numbers, options: ClassOptions = {}): ClassMeasures {
  const counts = confusionMatrix(y, probabilities, options);
  const classes = counts.map((row, k) => ({
    right: row[k],
    observed: sum(row),
    predicted: sum(counts.map((other) => other[k])),
  }));
  const scored = classes.length === 2 ? [classes[1]] : classes.filter((one) => one.observed + one.predicted > 0);
  const mean = (of: (one: (typeof classes)[number]) => number): number =>
    sum(scored.map((one) => of(one) || 0)) / scored.length;
  const observed = classes.map((one) => one.observed);
  return {
    accuracy: sum(classes.map(({ right }) => right)) / sum(observed),
    baselineAccuracy: Math.max(...observed) / sum(observed),
    precision: mean((one) => one.right / one.predicted),
    recall: mean((one) => one.right / one.observed),
    f1: mean((one) => (2 * one.right) / (one.observed + one.predicted)),
    auc: areaUnderCurve(y, probabilities, options.weights),
    averagePrecision: averagePrecision(y, probabilities, options.weights),
    brier: meanSquaredError(y, probabilities, options.weights),
  };
}
