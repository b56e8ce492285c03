import { denseMatrix, minimumNormSolution } from "@shrinkfit/linalg/internal";
import type { FeatureMap } from "@shrinkfit/solvers/internal";
import {
  type Axis,
  type ColumnState,
  denseValues,
  type PolynomialTerm,
  termVectors,
} from "@shrinkfit/transforms/internal";
import type { Recipe } from "../fitting/recipe.js";

/** A sum of products of features, each with its weight. The empty product is 1. */
type Polynomial = [factors: PolynomialTerm, weight: number][];

/** A column's polynomial of this degree, at some values. */
function valuesOf(axis: Axis | undefined, degree: number, values: Float64Array): Float64Array {
  if (degree === 0) return values.map(() => 1);
  const expansion = { axes: [axis ?? null], terms: [[[0, degree]] as PolynomialTerm], extrapolate: true };
  const [vector] = termVectors(() => ({ values }), values.length, expansion);
  return denseValues(vector, values.length);
}

/** The weights of the polynomials of `from`, of degree 0 and up, that add up to that of `to`. They agree at Chebyshev's nodes. */
function changeOfBasis(from: Axis | undefined, to: Axis | undefined, degree: number): number[] {
  const size = degree + 1;
  if (!from || from.basis === "monomial" || String(from.range) === String(to?.range)) {
    return Array.from({ length: size }, (_, k) => Number(k === degree));
  }
  const [low, high] = from.range;
  const nodes = Float64Array.from(
    { length: size },
    (_, k) => low + ((high - low) * (1 + Math.cos((Math.PI * k) / degree))) / 2,
  );
  const values = new Float64Array(size * (size + 1));
  for (let k = 0; k < size; k++) values.set(valuesOf(from, k, nodes), k * size);
  values.set(valuesOf(to, degree, nodes), size * size);
  return [...minimumNormSolution(denseMatrix({ rows: size, columns: size + 1, values }))];
}

/** In a gap the two differ by a constant, which the features that mark gaps make up. */
function rewrite(
  from: ColumnState,
  to: ColumnState,
  [feature, degree]: PolynomialTerm[0],
  markers: number[],
): Polynomial {
  const weights = changeOfBasis(from.axis, to.axis, degree);
  const polynomial = weights.map((weight, k): Polynomial[0] => [k === 0 ? [] : [[feature, k]], weight]);
  const atFill = ({ axis, fill = 0 }: ColumnState, k: number): number => valuesOf(axis, k, Float64Array.of(fill))[0];
  for (const marker of markers) {
    polynomial.push([
      [[marker, 1]],
      weights.reduce((rest, weight, k) => rest - weight * atFill(from, k), atFill(to, degree)),
    ]);
  }
  return polynomial.filter(([, weight]) => weight !== 0);
}

/**
 * A column whose change of basis has a weight above `limit`, if there is one. Moments lose twice the digits that it
 * does, which happens when some values lie far from the rest.
 */
export function strainedColumn(
  { plan, layout }: Recipe,
  from: readonly ColumnState[],
  to: readonly ColumnState[],
  limit: number,
): ColumnState | undefined {
  const degrees = from.map(() => 0);
  for (const [j, degree] of layout.terms.flat()) {
    const { column } = plan.features[j];
    degrees[column] = Math.max(degrees[column], degree);
  }
  return from.find((old, column) => {
    const own = to[column];
    return (
      old.axis && changeOfBasis(old.axis, own.axis, degrees[column]).some((weight) => !(Math.abs(weight) <= limit))
    );
  });
}

/**
 * The terms under the fill values and ranges of `to`, as combinations of those under `from`. It is exact for rows within
 * both ranges, and for any row when polynomials are extrapolated.
 */
export function termMap(
  { plan, layout }: Recipe,
  from: readonly ColumnState[],
  to: readonly ColumnState[],
): FeatureMap {
  const places = new Map(layout.terms.map((term, k) => [String(term), k]));
  const known = new Map<string, Polynomial>();
  const ofFactor = (factor: PolynomialTerm[0]): Polynomial => {
    const { column, slot } = plan.features[factor[0]];
    const [old, own] = [from[column], to[column]];
    if (slot > 0 || old === own) return [[[factor], 1]];
    const markers = plan.used[column].features.flatMap(({ marksGaps }, at) => (marksGaps ? [factor[0] + at] : []));
    const polynomial = known.get(String(factor)) ?? rewrite(old, own, factor, markers);
    known.set(String(factor), polynomial);
    return polynomial;
  };
  const times = (a: Polynomial, b: Polynomial): Polynomial =>
    a.flatMap(([left, weight]) => b.map(([right, other]): Polynomial[0] => [[...left, ...right], weight * other]));
  return layout.terms.map((term) => {
    const mapped: FeatureMap[0] = { shift: 0, combination: [] };
    for (const [factors, weight] of term.map(ofFactor).reduce(times)) {
      if (factors.length === 0) mapped.shift = weight;
      else mapped.combination.push([places.get(String(factors)) as number, weight]);
    }
    return mapped;
  });
}
