import { type Matrix, range } from "@shrinkfit/linalg";
import { huberFamily } from "../families/huber.js";
import type { FitOptions } from "../options.js";
import { solvePaths } from "../path/run.js";
import { predictLinks } from "../predict.js";
import { targetLessOffset } from "../smooth/from-rows.js";
import type { Response } from "./rows.js";
import { checkSettings } from "./settings.js";

// Huber's constant for 95% efficiency under normal noise, and the median of |z| for a standard normal z.
const EFFICIENT = 1.345;
const NORMAL_MEDIAN = 0.6745;

function median(values: Float64Array, weights: Float64Array | undefined): number {
  if (!weights) return values.toSorted()[(values.length - 1) >> 1];
  const order = range(values.length).sort((a, b) => values[a] - values[b]);
  let rest = weights.reduce((sum, weight) => sum + weight) / 2;
  const middle = order.find((i) => {
    rest -= weights[i];
    return rest <= 0;
  });
  return values[middle ?? 0];
}

/** The median absolute deviation as a standard deviation; the mean one where most values are equal. */
function robustSpread(values: Float64Array, weights: Float64Array | undefined): number {
  const centre = median(values, weights);
  const deviations = values.map((value) => Math.abs(value - centre));
  return median(deviations, weights) / NORMAL_MEDIAN || deviations.reduce((sum, value) => sum + value) / values.length;
}

/** Huber's delta from the residuals of a robust lasso, whose own delta and λ follow their spread until it settles. */
export function pilotDelta(x: Matrix, response: Response, { intercept, threads, signal }: FitOptions): number {
  const { y, weights, offset } = response;
  const settings = checkSettings({ intercept, threads, signal, tolerance: 1e-6 }, x.columns);
  const initial = robustSpread(targetLessOffset(response), weights) || 1;
  let spread = initial;
  for (let round = 0; round < 10; round++) {
    const lambdas = [spread * Math.sqrt(Math.log(x.columns + 1) / x.rows)];
    const [{ solutions }] = solvePaths({ ...response, x, family: huberFamily(EFFICIENT * spread) }, settings, {
      lambdas,
    });
    const residuals = predictLinks(solutions, x, offset)[0].map((link, i) => y[i] - link);
    const next = Math.max(robustSpread(residuals, weights), 1e-6 * initial);
    const settled = next > 0.9 * spread;
    spread = next;
    if (settled) break;
  }
  return EFFICIENT * spread;
}
