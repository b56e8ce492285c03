import { pick } from "@shrinkfit/linalg";
import { numbersIn, type Sample, subsample } from "./sample.js";
import { encodeTarget, type TargetPlan } from "./target.js";

/** Rows with everything that a fit needs besides their features. */
export interface Observations {
  sample: Sample;
  y: Float64Array;
  weights?: Float64Array;
  offset?: Float64Array;
}

export function observe(
  sample: Sample,
  target: TargetPlan,
  names: { weights?: string; offset?: string },
): Observations {
  const [weights, offset] = [names.weights, names.offset].map((name) =>
    name === undefined ? undefined : numbersIn(sample, name),
  );
  return { sample, y: encodeTarget(sample, target), weights, offset };
}

/** The given rows, which must rise. */
export function someOf(all: Observations, rows: Int32Array): Observations {
  if (rows.length === all.sample.rows) return all;
  const { sample, y, weights, offset } = all;
  return {
    sample: subsample(sample, rows),
    y: pick(y, rows),
    weights: weights && pick(weights, rows),
    offset: offset && pick(offset, rows),
  };
}
