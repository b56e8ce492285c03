import { column, type Matrix, withWorkspace } from "@shrinkfit/linalg/internal";
import { rowCovariances } from "../covariances.js";
import { type Coefficients, type Direction, featureDirection, valuesAlong } from "./directions.js";
import { sampleOf } from "./sample.js";

/** Each direction that is looked at costs a pass over some rows; these bound the rows and the passes. */
const [MOST_CELLS, FEWEST_ROWS] = [2e5, 400];
const [MOST_WORK, FEWEST_LOOKS] = [1e7, 6];
const PER_DIRECTION = 3;
/** Chance gives a correlation of about 1/√rows, and one among thousands of features four times that. */
const BEYOND_CHANCE = 4;

/** The features at 0 that would enter in place of the given directions: those most correlated with the first of them. */
export function standIns(all: Matrix, coefficients: Coefficients, directions: readonly Direction[]): Direction[] {
  const { outputs, columnsOf } = coefficients;
  const x = sampleOf(all, Math.max(FEWEST_ROWS, Math.floor(MOST_CELLS / all.columns))).x;
  const looked = directions.slice(0, Math.max(FEWEST_LOOKS, MOST_WORK / (x.rows * x.columns)));
  const values = valuesAlong(x, looked);
  const least = Math.min(0.9, Math.max(0.2, BEYOND_CHANCE / Math.sqrt(x.rows)));
  const found = withWorkspace(1, (space) => {
    const { along, variances } = rowCovariances(space, { x }, true);
    return looked.flatMap(({ columns, features, scales }, a) => {
      const covariances = along(column(values, a));
      const variance = features.reduce((sum, j, k) => sum + scales[k] * covariances[j], 0);
      const correlation = (j: number): number => Math.abs(covariances[j]) / Math.sqrt(variance * variances[j]);
      const isNew = (j: number): boolean =>
        outputs.every((output) => output[j] === 0) && !columnsOf[j].some((own) => columns.includes(own));
      const close: number[] = [];
      const bar = least * least * variance;
      for (let j = 0; j < x.columns; j++)
        if (covariances[j] * covariances[j] > bar * variances[j] && variances[j] > 0 && isNew(j)) close.push(j);
      return close.sort((i, j) => correlation(j) - correlation(i)).slice(0, PER_DIRECTION);
    });
  });
  return Array.from(new Set(found), (j) => featureDirection(coefficients, j));
}
