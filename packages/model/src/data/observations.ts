import { pick } from "@shrinkfit/linalg/internal";
import type { Target } from "@shrinkfit/solvers";
import { asTarget, familyKind, pickRows } from "@shrinkfit/solvers/internal";
import type { FamilyName } from "../types/options.js";
import { logExposure } from "./exposure.js";
import { numbersIn, type Sample, subsample } from "./sample.js";
import { encodeTarget, type TargetPlan } from "./target.js";

/** Rows with everything that a fit needs besides their features. */
export interface Observations {
  sample: Sample;
  family: FamilyName;
  /** Column-major, if the target has several columns. */
  y: Float64Array;
  weights?: Float64Array;
  /** The logarithm of the exposure included. */
  offset?: Float64Array;
}

export function observe(
  sample: Sample,
  target: TargetPlan,
  names: { weights?: string; offset?: string; exposure?: string },
): Observations {
  const [weights, given] = [names.weights, names.offset].map((name) =>
    name === undefined ? undefined : numbersIn(sample, name),
  );
  const offset =
    names.exposure === undefined
      ? given
      : logExposure(sample, names.exposure).map((value, row) => value + (given?.[row] ?? 0));
  return { sample, family: target.family, y: encodeTarget(sample, target), weights, offset };
}

/** y in the form that `fit` and `crossValidate` take. */
export function targetOf({ sample, family, y }: Observations): Target {
  return asTarget(y, sample.rows, familyKind(family));
}

/** The given rows, which must rise. */
export function someOf(all: Observations, rows: Int32Array): Observations {
  if (rows.length === all.sample.rows) return all;
  const { sample, family, y, weights, offset } = all;
  return {
    sample: subsample(sample, rows),
    family,
    y: pickRows(y, sample.rows, rows),
    weights: weights && pick(weights, rows),
    offset: offset && pick(offset, rows),
  };
}
