import type { ColumnMoments } from "../column-moments.js";
import type { Block } from "../wasm/block.js";

export interface DesignOptions {
  /** Each row's share of the total weight, in the workspace. */
  shares: Float64Array;
  /** Appends a column of ones, which makes centring the others free of consequence. */
  ones: boolean;
  /** What to multiply column j by. 0 blanks it. */
  factor(mean: number, sd: number, j: number): number;
  /** Lets the columns start in single precision. */
  single?: boolean;
}

/**
 * A matrix as a solver works on it: in a Workspace, column j being (xⱼ − shifts[j])·factors[j]. Every array that is
 * passed to it must lie in a Workspace too.
 */
export interface Design extends ColumnMoments {
  readonly kind: "dense" | "sparse" | "binned";
  readonly rows: number;
  /** The column of ones included. */
  readonly columns: number;
  readonly shifts: Float64Array;
  readonly factors: Float64Array;
  /** Whether the entries hold only about seven digits. */
  readonly rounded: boolean;
  /** Whether their products are summed in single precision too. */
  readonly single: boolean;
  /** Changes to double precision for good. On dense columns, so does `dot`, `weightedDot`, `add` or `measure`. */
  refine(): void;
  /** Says that the first `count` listed columns will be read often, in this order, so that they are kept side by side. */
  favour?(columns: Int32Array, count: number): void;
  /** How many numbers column j stores. */
  entries(j: number): number;
  /** Σ zᵢⱼ·vᵢ */
  dot(j: number, v: Float64Array): number;
  /** Σ wᵢ·zᵢⱼ·vᵢ */
  weightedDot(j: number, weights: Float64Array, v: Float64Array): number;
  /** vᵢ += scale·wᵢ·zᵢⱼ */
  add(j: number, scale: number, weights: Float64Array, v: Float64Array): void;
  /** out[j] = zⱼ·v for the first `count` listed columns j. */
  dots(columns: Int32Array, count: number, v: Float64Array, out: Float64Array): void;
  /** sums[j] = Σ wᵢ·zᵢⱼ and squares[j] = Σ wᵢ·zᵢⱼ² for the first `count` listed columns j. */
  measure(columns: Int32Array, count: number, weights: Float64Array, sums: Float64Array, squares: Float64Array): void;
  /** out += Σ scales[k]·(the k-th listed column), for k below `count`. */
  combine(columns: Int32Array, count: number, scales: Float64Array, out: Float64Array): void;
  /**
   * out(b, a) += sign·Σᵢ uᵢₐ·uᵢᵦ for `from` ≤ a and b ≤ a, where uₐ is the a-th listed column times `roots(a)`, row by row.
   */
  addGram(columns: Int32Array, from: number, roots: (a: number) => Float64Array, sign: number, out: Block): void;
}
