import { checkOptionNames, failure } from "@shrinkfit/core";
import { checkFinite, type Matrix } from "@shrinkfit/linalg/internal";
import { type Behaviour, defineTransform, type State, type Transform } from "../transform.js";
import { assemble, extent, vectorOf } from "../vector.js";
import type { Axis, Basis } from "./axis.js";
import { type Expansion, termName, termVectors } from "./expansion.js";
import { listTerms } from "./terms.js";

/** The options of `polynomial`. */
export interface PolynomialOptions {
  /** One degree for all columns, or one for each. */
  degree: number | readonly number[];
  /** Adds the products of columns, up to the highest degree in total (at least 2), or up to the given number. */
  interactions?: boolean | number;
  /** `false` makes terms of degree 2 and up keep their value at the edge of the range. */
  extrapolate?: boolean;
  /** One range for all columns, or one for each. The default is the training range. */
  range?: Readonly<Axis["range"]> | readonly Readonly<Axis["range"]>[];
}

/** The options of `legendre`. */
export interface LegendreOptions extends PolynomialOptions {
  /** Scales P_d by √(2d + 1), so that its mean square over the range is 1. */
  orthonormal?: boolean;
}

/** What a fitted `polynomial` saves. */
export interface PolynomialState extends State, Expansion {
  kind: "polynomial";
}

/** The most numbers in an expanded matrix: 3.2 GB. */
export const MAX_CELLS = 400_000_000;

/** Refuses a matrix that is too large. `density` is the share of its entries that are stored. */
export function checkCells(rows: number, columns: number, density = 1): void {
  if (rows * columns * density <= MAX_CELLS) return;
  const [height, width, limit] = [rows, columns, MAX_CELLS].map((count) => count.toLocaleString("en-US"));
  throw failure(
    "too-large",
    `this would make ${width} columns of ${height} rows, and a matrix may hold at most ${limit} numbers; ` +
      "use fewer rows or columns, or a lower degree",
    RangeError,
  );
}

export const expanding: Behaviour<PolynomialState> = {
  apply(state: PolynomialState, x: Matrix): Matrix {
    const kind = state.axes.every((axis) => axis?.basis === "monomial") ? x.kind : "dense";
    if (kind === "dense") checkCells(x.rows, state.terms.length);
    const vectors = termVectors((j) => vectorOf(x, j), x.rows, state);
    return assemble(vectors, { kind, rows: x.rows, columns: state.terms.length });
  },
  names: ({ terms, axes }: PolynomialState, inputNames: readonly string[]): string[] =>
    terms.map((term) => termName(term, inputNames, axes)),
};

function perColumn<Value>(value: Value | readonly Value[], isOne: boolean, columns: number, name: string): Value[] {
  const values = isOne ? new Array(columns).fill(value) : (value as Value[]);
  if (values.length !== columns)
    throw failure("bad-option", `x has ${columns} columns, but ${name} has ${values.length}`, RangeError);
  return values;
}

function ranges(x: Matrix, given: PolynomialOptions["range"]): Axis["range"][] {
  if (!given) return Array.from({ length: x.columns }, (_, j) => extent(vectorOf(x, j), x.rows));
  return perColumn<Readonly<Axis["range"]>>(given, !Array.isArray(given[0]), x.columns, "range").map(([low, high]) => {
    if (low < high && Number.isFinite(high - low)) return [low, high];
    throw failure("bad-option", `a range must run from low to high, but it is [${low}, ${high}]`, RangeError);
  });
}

function expansionIn(basis: Basis, options: PolynomialOptions): Transform<PolynomialState> {
  const { degree, interactions = false, extrapolate = true } = options;
  return defineTransform(expanding, (x) => {
    const degrees = perColumn<number>(degree, !Array.isArray(degree), x.columns, "degree");
    const productDegree = interactions === true ? degrees.reduce((a, b) => Math.max(a, b), 2) : Number(interactions);
    const terms = listTerms({ degrees, productDegree });
    checkFinite(x);
    const axes = ranges(x, options.range).map((range) => ({ basis, range }));
    return { kind: "polynomial", inputs: x.columns, axes, terms, extrapolate };
  });
}

const OPTIONS = ["degree", "interactions", "extrapolate", "range"];

/** The powers x, x², … of each column, without a constant. A sparse matrix stays sparse. */
export function polynomial(options: PolynomialOptions): Transform<PolynomialState> {
  checkOptionNames("polynomial", options, OPTIONS);
  return expansionIn("monomial", options);
}

/** The Legendre polynomials P₁, P₂, … of each column. Unlike powers, they are far from dependent at any degree. */
export function legendre(options: LegendreOptions): Transform<PolynomialState> {
  checkOptionNames("legendre", options, [...OPTIONS, "orthonormal"]);
  return expansionIn(options.orthonormal ? "orthonormal" : "legendre", options);
}
