import { column, gram, multiplyTransposed } from "@shrinkfit/linalg/internal";
import type { Rows } from "@shrinkfit/solvers/internal";
import { derivatives, total } from "../derivatives.js";

/** The step of a central difference, in η. Its error is about the square of this. */
const STEP = 1e-4;

/** The sum of the rows' weighted losses, near a fit. The intercept follows the coefficients, so columns are centred. */
export interface Information {
  /** By the coefficients. */
  gradient: Float64Array;
  /** Features × features: the expected Hessian for a likelihood, as in R's `glm`, and otherwise the observed one. */
  hessian: Float64Array;
  /** Each column's mean under the rows' curvatures, and the sum of those. */
  means: Float64Array;
  curvature: number;
  /** The sum of the rows' squared slopes, each in units of its curvature: Pearson's χ² for a likelihood. */
  scatter: number;
  /** Whether the curvature gives the slopes' variance too, so that there is no scale to estimate. */
  knownScale: boolean;
}

export function countRows({ x, weights }: Rows): number {
  return weights ? weights.reduce((count, weight) => count + Number(weight > 0), 0) : x.rows;
}

/** For a loss that couples its rows, as Cox's does: each column of the Hessian, from the gradient on either side. */
function coupledHessian(rows: Rows, link: Float64Array, means: Float64Array): Float64Array {
  const { x } = rows;
  const hessian = new Float64Array(x.columns ** 2);
  for (let j = 0; j < x.columns; j++) {
    const centred = column(x, j).map((value) => value - means[j]);
    const step = STEP / (centred.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1);
    const [above, below] = [step, -step].map((by) => {
      const moved = link.map((eta, i) => eta + by * centred[i]);
      return derivatives(rows, moved).gradient;
    });
    const change = above.map((slope, i) => (slope - below[i]) / (2 * step));
    const common = total(change);
    hessian.set(
      multiplyTransposed(x, change).map((sum, a) => sum - means[a] * common),
      j * x.columns,
    );
  }
  return hessian;
}

export function informationAt(rows: Rows, link: Float64Array, intercept: boolean): Information {
  const { x, family, weights } = rows;
  const { rowwise, dispersed, robust } = family.traits;
  const { gradient: slopes, curvature: observed } = derivatives(rows, link);
  const likelihood = family.link !== undefined && !robust;
  const dependsOnY = likelihood && rowwise && family.link === "log";
  const curvatures = dependsOnY ? derivatives({ ...rows, y: family.response(link) }, link).curvature : observed;
  const [curvature, slope] = [total(curvatures), total(slopes)];
  const centre = intercept || !family.traits.intercept;
  const means = multiplyTransposed(x, curvatures).map((sum) => (centre ? sum / curvature : 0));
  const meanCurvature = curvature / (weights ? total(weights) : x.rows);
  const unit = (i: number): number => (likelihood && rowwise ? curvatures[i] : meanCurvature * (weights?.[i] ?? 1));
  const exact = !rowwise && x.columns < x.rows;
  return {
    gradient: multiplyTransposed(x, slopes).map((sum, j) => sum - means[j] * slope),
    hessian: exact ? coupledHessian(rows, link, means) : gram(x, { weights: curvatures, centre }).values,
    means,
    curvature,
    scatter: total(slopes.map((own, i) => (unit(i) > 0 ? (own * own) / unit(i) : 0))),
    knownScale: likelihood && !dispersed,
  };
}
