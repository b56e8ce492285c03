import { failure } from "@shrinkfit/core";
import { times, type Vector } from "../vector.js";
import { type Axis, ladder, powersOf } from "./axis.js";
import type { PolynomialTerm } from "./terms.js";

export interface Expansion {
  /** Each input column's polynomials; `null` for one that is used as it is, at degree 1. */
  axes: readonly (Axis | null)[];
  terms: readonly PolynomialTerm[];
  /** Unless this is set, terms of degree 2 and up keep their value at the edge of the range. */
  extrapolate: boolean;
}

/** The values of each term in turn. A column's polynomials are kept only until the last term that needs them. */
export function* termVectors(input: (column: number) => Vector, rows: number, expansion: Expansion): Generator<Vector> {
  const { axes, terms, extrapolate } = expansion;
  const highest = new Int32Array(axes.length);
  const lastUse = new Int32Array(axes.length);
  terms.forEach((term, at) => {
    for (const [j, degree] of term) {
      highest[j] = Math.max(highest[j], degree);
      lastUse[j] = at;
    }
  });
  const ladders: ({ plain: Vector; steps?: Vector[] } | undefined)[] = new Array(axes.length).fill(undefined);
  const factor = (j: number, degree: number, linear: boolean): Vector => {
    ladders[j] ??= { plain: input(j), steps: undefined };
    const known = ladders[j];
    const axis = axes[j];
    if (!axis) return known.plain;
    if (linear && !extrapolate) return ladder(known.plain, rows, axis, 1, false)[0];
    known.steps ??= ladder(known.plain, rows, axis, highest[j], !extrapolate);
    return known.steps[degree - 1];
  };
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at];
    const linear = term.length === 1 && term[0][1] === 1;
    let product = factor(term[0][0], term[0][1], linear);
    for (let k = 1; k < term.length; k++) product = times(product, factor(term[k][0], term[k][1], false));
    yield product;
    for (const pair of term) if (lastUse[pair[0]] === at) ladders[pair[0]] = undefined;
  }
}

/** Such as `x^2*y`, or `P2(x)*P1(y)` for Legendre axes. Without `axes`, every factor is named as a power. */
export function termName(
  term: PolynomialTerm,
  names: readonly string[],
  axes: readonly (Pick<Axis, "basis"> | null)[] = [],
): string {
  const factors = term.map(([j, degree]) => {
    if ((axes[j]?.basis ?? "monomial") !== "monomial") return `P${degree}(${names[j]})`;
    return degree === 1 ? names[j] : `${names[j]}^${degree}`;
  });
  return factors.join("*");
}

export interface LinearFit {
  intercept: number;
  coefficients: ArrayLike<number>;
}

/**
 * The same polynomial in ordinary powers of the input columns: coefficient k then multiplies `terms[k]` read as a
 * product of powers. Every lower term of a product must be among the terms, as it is in those of `listTerms`.
 */
export function toPowers(fit: LinearFit, expansion: Expansion): { intercept: number; coefficients: Float64Array } {
  const { axes, terms } = expansion;
  if (fit.coefficients.length !== terms.length) {
    throw failure(
      "bad-option",
      `there are ${terms.length} terms, but ${fit.coefficients.length} coefficients`,
      RangeError,
    );
  }
  if (axes.every((axis) => !axis || axis.basis === "monomial")) {
    return { intercept: fit.intercept, coefficients: Float64Array.from(fit.coefficients) };
  }
  const sums = new Map<string, number>([["", fit.intercept]]);
  const spread = (rest: PolynomialTerm, powers: PolynomialTerm, value: number): void => {
    if (value === 0) return;
    if (rest.length === 0) {
      sums.set(String(powers), (sums.get(String(powers)) ?? 0) + value);
      return;
    }
    const [j, degree] = rest[0];
    const axis = axes[j];
    (axis ? powersOf(axis, degree) : [0, 1]).forEach((weight, power) => {
      spread(rest.slice(1), power === 0 ? powers : [...powers, [j, power]], value * weight);
    });
  };
  for (let k = terms.length - 1; k >= 0; k--) spread(terms[k], [], fit.coefficients[k]);
  return {
    intercept: sums.get("") ?? 0,
    coefficients: Float64Array.from(terms, (term) => sums.get(String(term)) ?? 0),
  };
}
