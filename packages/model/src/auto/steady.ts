import type { Measure } from "@shrinkfit/validation";

const GROUP_ROWS = 25;
const MOST_GROUPS = 10;

/**
 * Squared error, as the square of the mean RMSE of a few groups of rows. In the plain mean, one or two rows that no model
 * predicts can decide between models that differ on all the others.
 */
export const STEADY_ERROR: Measure = {
  name: "steady squared error",
  higherIsBetter: false,
  score({ y, link, weights, family }) {
    const groups = Math.min(MOST_GROUPS, Math.ceil(y.length / GROUP_ROWS));
    const predicted = family.response(link);
    const [errors, totals] = [new Float64Array(groups), new Float64Array(groups)];
    for (let row = 0; row < y.length; row++) {
      errors[row % groups] += (weights?.[row] ?? 1) * (y[row] - predicted[row]) ** 2;
      totals[row % groups] += weights?.[row] ?? 1;
    }
    const roots = totals.reduce((sum, total, group) => sum + Math.sqrt(total * errors[group]), 0);
    return (roots / totals.reduce((sum, total) => sum + total)) ** 2;
  },
};
