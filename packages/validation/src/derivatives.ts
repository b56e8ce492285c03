import type { Rows } from "@shrinkfit/solvers/internal";

/** The derivatives by η of the sum of the rows' weighted losses, laid out as η is. */
export interface Derivatives {
  gradient: Float64Array;
  /** The diagonal of the Hessian. */
  curvature: Float64Array;
}

export function derivatives({ x, y, weights, family }: Rows, link: Float64Array): Derivatives {
  const { slope, curvature } = family.rowTerms(y, link, weights);
  if (family.link === "softmax") for (let at = 0; at < link.length; at++) curvature[at] *= 1 - curvature[at];
  for (let at = 0; weights && at < link.length; at++) {
    const weight = weights[at % x.rows];
    slope[at] = weight && weight * slope[at];
    curvature[at] = weight && weight * curvature[at];
  }
  return { gradient: slope, curvature };
}

export function total(values: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum;
}

export function totalWeight({ x, weights }: Rows): number {
  return weights ? total(weights) : x.rows;
}
