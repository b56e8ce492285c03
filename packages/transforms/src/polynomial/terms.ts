import { failure } from "@shrinkfit/core";
/** A product of polynomials of single columns, in rising order of column. */
export type PolynomialTerm = [column: number, degree: number][];

export interface TermRequest {
  /** The highest degree of each column. */
  degrees: readonly number[];
  /** The highest total degree of a product of columns; below 2 there are none. */
  productDegree: number;
  /** Neighbouring columns with the same value here are never multiplied, such as the indicators of one category. */
  exclusive?: readonly number[];
}

export const MAX_DEGREE = 100;
/** The most columns that an expansion may add. */
export const MAX_TERMS = 100_000;

export function termDegree(term: PolynomialTerm): number {
  return term.reduce((sum, [, degree]) => sum + degree, 0);
}

/** For each column, the first later one that it may be multiplied by. */
function partners({ degrees, exclusive }: TermRequest): number[] {
  const next = degrees.map((_, j) => j + 1);
  for (let j = degrees.length - 2; exclusive && j >= 0; j--) {
    if (exclusive[j] === exclusive[j + 1]) next[j] = next[j + 1];
  }
  return next;
}

/** The number of terms, without listing them. */
export function countTerms(request: TermRequest): number {
  const { degrees, productDegree } = request;
  const powers = degrees.reduce((sum, degree) => sum + degree, 0);
  if (productDegree < 2) return powers;
  // ways[j][d] counts the products of total degree d that use only columns from j on.
  const ways: number[][] = [];
  ways[degrees.length] = Array.from({ length: productDegree + 1 }, (_, total) => Number(total === 0));
  const next = partners(request);
  for (let j = degrees.length - 1; j >= 0; j--) {
    ways[j] = ways[j + 1].map((count, total) => {
      let sum = count;
      for (let d = 1; d <= Math.min(degrees[j], total); d++) sum += ways[next[j]][total - d];
      return sum;
    });
  }
  const single = degrees.reduce((sum, degree) => sum + Math.min(degree, productDegree), 1);
  return powers + ways[0].reduce((sum, count) => sum + count, 0) - single;
}

/** Each column's powers in turn, then the products by total degree. Too many are refused before any is made. */
export function listTerms(request: TermRequest): PolynomialTerm[] {
  const { degrees, productDegree } = request;
  for (const degree of [...new Set(degrees), productDegree]) {
    if (!Number.isInteger(degree) || degree < 0 || degree > MAX_DEGREE) {
      throw failure(
        "bad-option",
        `a degree must be a whole number from 0 to ${MAX_DEGREE}, but it is ${degree}`,
        RangeError,
      );
    }
  }
  const count = countTerms(request);
  if (count > degrees.length + MAX_TERMS) {
    throw failure(
      "too-large",
      `this would make ${count.toLocaleString("en-US")} columns from ${degrees.length.toLocaleString("en-US")}, and ` +
        `at most ${MAX_TERMS.toLocaleString("en-US")} may be added; lower the degree, or use fewer columns` +
        (productDegree > 1 ? " or no interactions" : ""),
      RangeError,
    );
  }
  const terms: PolynomialTerm[] = [];
  degrees.forEach((highest, j) => {
    for (let degree = 1; degree <= highest; degree++) terms.push([[j, degree]]);
  });
  const next = partners(request);
  const extend = (term: PolynomialTerm, from: number, left: number): void => {
    if (left === 0 && term.length > 1) terms.push(term);
    for (let j = from; left > 0 && j < degrees.length; j++) {
      for (let d = Math.min(degrees[j], left); d >= 1; d--) extend([...term, [j, d]], next[j], left - d);
    }
  };
  for (let total = 2; total <= productDegree; total++) extend([], 0, total);
  return terms;
}
