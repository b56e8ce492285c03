import { column, type Matrix, withWorkspace } from "@shrinkfit/linalg/internal";
import { rowCovariances } from "../covariances.js";
import { type Coefficients, type Direction, featureDirection, valuesAlong } from "./directions.js";

/** Each direction that is looked at costs a pass over the rows; these bound the passes. */
const MOST_WORK = 5e7;
const FEWEST_LOOKS = 8;
const PER_DIRECTION = 3;
/** Chance gives a correlation of about 1/√rows, and one among thousands of features four times that. */
const BEYOND_CHANCE = 4;

/** The features at 0 that would enter in place of the given directions: those most correlated with the first of them. */
export function standIns(x: Matrix, coefficients: Coefficients, directions: readonly Direction[]): Direction[] {
  const { outputs, columnsOf } = coefficients;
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
      for (let j = 0; j < x.columns; j++) if (variances[j] > 0 && correlation(j) > least && isNew(j)) close.push(j);
      return close.sort((i, j) => correlation(j) - correlation(i)).slice(0, PER_DIRECTION);
    });
  });
  return Array.from(new Set(found), (j) => featureDirection(coefficients, j));
}
