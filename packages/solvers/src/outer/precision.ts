import type { Rows } from "../problem/rows.js";
import { isKinked, type Settings } from "../problem/settings.js";
import type { Rounding, Smooth } from "../smooth/smooth.js";
import type { WorkingSetView } from "./working-set.js";

// Large paths read their columns in single precision, for as long as its rounding is far below the tolerance.
const WORTH_NARROWING = 200_000;
const ROOM_FOR_BOTH = 25_000_000;
const LEAST_TOLERANCE = 1e-8;
// Single precision has a narrow range too.
const WIDEST_WEIGHT = 1e15;
// Rounding moves η by about 2e-7 of the coefficients' size, which costs the objective half its square.
const ROUNDING_COST = 2e-14;
const NEGLIGIBLE_SHARE = 1e-3;
const CLEAR_MARGIN = 25;
const LOSS_ERROR = 4;
// Rounded entries move a slope by up to 6e-8 of the residual's size, so a λ of this share of it keeps them in check.
const LEAST_LAMBDA = 1e-5;
/** The share of what is allowed that a rounded Gram matrix may cost. */
export const ENTRY_SHARE: number = 0.03;

/** Whether a path may start in single precision. It takes Newton steps on a factor to tell when that must end. */
export function suitsSingle({ x, family, weights }: Rows, { penalty, standardize, tolerance }: Settings): boolean {
  const factored = penalty.slope && penalty.curvature && !penalty.concavity && !penalty.matrix;
  const pays =
    x.kind !== "binned" && x.values.length >= WORTH_NARROWING && family.traits.curved && tolerance >= LEAST_TOLERANCE;
  const severalTargets = family.quadratic && family.classes > 1;
  if (!factored || severalTargets || !pays || !standardize) return false;
  const ridgeHasOwnRoute = family.quadratic || (x.kind !== "sparse" && x.columns > x.rows);
  if (!isKinked(penalty) && ridgeHasOwnRoute) return false;
  return weights?.every((weight) => weight > 1 / WIDEST_WEIGHT && weight < WIDEST_WEIGHT) ?? true;
}

/** Whether one polished fit gains by starting in single precision. It then needs the columns in both. */
export function suitsSingleStart({ x }: Rows): boolean {
  return x.values.length <= ROOM_FOR_BOTH;
}

/** With fewer columns, moments cost little more than reading the rows. With fewer rows, too little rounding averages out. */
export function suitsSingleMoments({ x }: Rows): boolean {
  return x.kind === "dense" && x.columns >= 64 && x.rows >= 4000;
}

/**
 * Whether single precision is still enough at this point: its rounding of η must cost a negligible share of what is
 * allowed, and its rounding of the Hessian must be well below the independence of the columns in use.
 */
export function singleSuffices(
  point: { smooth: Smooth; set: WorkingSetView; lambda: number; nullLoss: number; independence(): number },
  { hessianNoise, entryNoise: noise }: Rounding,
  { nullCurvature }: { nullCurvature: number },
  allowed: number,
): boolean {
  const { smooth, set, lambda, nullLoss } = point;
  const { variances } = smooth;
  const { members, values, count } = set;
  let squares = 0;
  for (let a = 0; a < count; a++) squares += variances[members[a]] * values[a] * values[a];
  if (ROUNDING_COST * squares * smooth.hessian.meanCurvature > NEGLIGIBLE_SHARE * allowed) return false;
  if (hessianNoise === 0) return lambda >= LEAST_LAMBDA * Math.sqrt(2 * nullLoss * nullCurvature);
  const independence = point.independence();
  // An error E in the Hessian moves the loss by βᵀEβ/2, and the optimum by what costs ‖Eβ‖²/2 over the least curvature.
  if (noise * squares > LOSS_ERROR * allowed) return false;
  if (noise * noise * squares * count > ENTRY_SHARE * allowed * independence) return false;
  return independence >= CLEAR_MARGIN * hessianNoise;
}
