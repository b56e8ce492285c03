import { failure, text } from "@shrinkfit/core";
import { familyKind } from "@shrinkfit/solvers/internal";
import type { Plan } from "../features/plan.js";
import type { Observations } from "./observations.js";
import { cellAt, numbersIn, type Sample } from "./sample.js";

/** How much likelier, as a log likelihood, the target must be under an offset's logarithm than under the offset. */
const DECISIVE = 10;
const NAMED_AS_LOGARITHM = /log|(^|[^a-z])ln/i;

/** The offset that an exposure stands for. */
export function logExposure(sample: Sample, name: string): Float64Array {
  const exposures = numbersIn(sample, name);
  const bad = exposures.findIndex((exposure) => exposure <= 0);
  if (bad < 0) return exposures.map(Math.log);
  throw failure(
    "bad-exposure",
    text`${cellAt(sample, bad, name)} is ${exposures[bad]}, but an exposure must be above 0`,
  );
}

/** Poisson's log likelihood of y under this offset and the best intercept, up to a constant. */
function likelihood({ y, weights }: Observations, offset: Float64Array): number {
  const top = offset.reduce((a, b) => Math.max(a, b));
  let [fit, actual, expected] = [0, 0, 0];
  for (let i = 0; i < y.length; i++) {
    const weight = weights ? weights[i] : 1;
    if (y[i] > 0) fit += weight * y[i] * (offset[i] - top);
    actual += weight * y[i];
    expected += weight * Math.exp(offset[i] - top);
  }
  return fit - actual * Math.log(expected);
}

/** The variance of y over its mean, in units of the weights: no less than what a log likelihood must be divided by. */
function dispersionOf({ y, weights = y.map(() => 1) }: Observations): number {
  const mean = y.reduce((sum, value, i) => sum + weights[i] * value, 0) / weights.reduce((a, b) => a + b);
  return y.reduce((sum, value, i) => sum + weights[i] * (value - mean) ** 2, 0) / (mean * y.length);
}

/** Refuses an offset to which the target is proportional, since under a log link its logarithm was meant. */
export function refuseRawExposure({ roles, target }: Plan, data: Observations): void {
  const { link, traits, predicts } = familyKind(target.family);
  const column = roles.offset;
  if (column === undefined || roles.exposure !== undefined || link !== "log" || predicts !== "mean") return;
  const offset = data.offset as Float64Array;
  if (
    NAMED_AS_LOGARITHM.test(column) ||
    offset.some((value) => value < 0) ||
    offset.every((value) => value === offset[0])
  )
    return;
  const gain = (likelihood(data, offset.map(Math.log)) - likelihood(data, offset)) / dispersionOf(data);
  // Logarithms are hardly ever all whole.
  if (!(gain > (offset.every(Number.isInteger) ? 0 : DECISIVE))) return;
  const remedy = traits.exposure ? text`give it as ${{ option: "exposure" }}` : "give its logarithm";
  const cause = text`${{ option: "offset" }} is added to the logarithm of the mean, but ${{ column: target.name }} grows in proportion to ${{ column }} itself`;
  throw failure("raw-exposure", text`${cause}; ${remedy}. If it does hold logarithms, put "log" in its name`);
}
