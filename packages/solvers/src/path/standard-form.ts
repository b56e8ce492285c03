import { column, type DenseMatrix, type Matrix, pivotedFactor, selectColumns } from "@shrinkfit/linalg";
import { transposeSparse } from "@shrinkfit/linalg/internal";

const DEPENDENT = 1e-11;
const MOST_FACTOR_WORK = 4e9;
// Substitution without pivoting may magnify a value by this much, as second differences of 100,000 features do.
const MOST_GROWTH = 1e9;

/** A row of the penalty's matrix. Its first entry is in a column where no later row has one. */
export interface Pivoted {
  columns: ArrayLike<number>;
  values: Float64Array;
}

function length(values: Float64Array): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
}

/**
 * A change of variables that turns ‖matrix·β‖² into a plain sum of squares (Eldén, 1977). The value of each row of a
 * triangular matrix takes the place of that row's pivot, and the other coordinates stay as they are, unpenalized.
 */
export class StandardForm {
  readonly penalized: number[];
  readonly free: number[];
  readonly #rows: readonly Pivoted[];

  constructor(rows: readonly Pivoted[], size: number) {
    this.#rows = rows;
    this.penalized = rows.map(({ columns }) => columns[0]);
    const pivots = new Set(this.penalized);
    this.free = Array.from({ length: size }, (_, j) => j).filter((j) => !pivots.has(j));
  }

  /** Turns new coordinates into the original ones, in place. */
  restore(point: Float64Array): Float64Array {
    for (let k = this.#rows.length - 1; k >= 0; k--) {
      const { columns, values } = this.#rows[k];
      for (let at = 1; at < values.length; at++) point[columns[0]] -= values[at] * point[columns[at]];
      point[columns[0]] /= values[0];
    }
    return point;
  }

  /** Turns the original coordinates' columns into the new ones', in place. */
  apply(z: DenseMatrix): void {
    const mixed = new Set(this.#rows.flatMap(({ columns }) => Array.from(columns).slice(1)));
    const sums = this.free.filter((j) => mixed.has(j));
    const lengths = Array.from({ length: sums.length && z.columns }, (_, j) => length(column(z, j)));
    for (const { columns, values } of this.#rows) {
      const pivot = column(z, columns[0]);
      if (values[0] !== 1) for (let i = 0; i < pivot.length; i++) pivot[i] /= values[0];
      for (let at = 1; at < values.length; at++) {
        const [other, share] = [column(z, columns[at]), values[at]];
        for (let i = 0; i < pivot.length; i++) other[i] -= share * pivot[i];
      }
    }
    // A free column can cancel to rounding, as the sum of normalized spectra does, and nothing would stop a fit to that.
    for (const j of sums) {
      const direction = this.restore(new Float64Array(z.columns).fill(1, j, j + 1));
      const uncancelled = direction.reduce((sum, value, a) => sum + Math.abs(value) * lengths[a], 0);
      if (length(column(z, j)) < DEPENDENT * uncancelled) column(z, j).fill(0);
    }
  }
}

/** The form of a sparse matrix that is triangular already, as differences are, unless substituting in it is unstable. */
function asTriangle(matrix: Matrix): StandardForm | undefined {
  if (matrix.kind !== "sparse" || matrix.values.includes(0)) return undefined;
  const { columnStarts: starts, rowIndices, values } = transposeSparse(matrix);
  const rows = Array.from({ length: matrix.rows }, (_, i) => ({
    columns: rowIndices.subarray(starts[i], starts[i + 1]),
    values: values.subarray(starts[i], starts[i + 1]),
  })).filter((row) => row.values.length > 0);
  if (rows.some((row, i) => i > 0 && row.columns[0] <= rows[i - 1].columns[0])) return undefined;
  const form = new StandardForm(rows, matrix.columns);
  const probe = new Float64Array(matrix.columns).map((_, j) => Math.sin((j + 1) ** 2));
  for (const { columns, values } of rows) probe[columns[0]] *= length(values);
  return form.restore(probe).every((value) => Math.abs(value) < MOST_GROWTH) ? form : undefined;
}

/** The form of Tikhonov's matrix on some features, each column times its scale; none if it is too large to factor. */
export function tikhonovForm(
  whole: Matrix,
  features: readonly number[],
  scales: ArrayLike<number>,
): StandardForm | undefined {
  const matrix = selectColumns(whole, features);
  const { rows, columns: size, values } = matrix;
  const start = (a: number): number => (matrix.kind === "dense" ? a * rows : matrix.columnStarts[a]);
  for (const [a, j] of features.entries()) for (let at = start(a); at < start(a + 1); at++) values[at] *= scales[j];
  const ready = asTriangle(matrix);
  if (ready || rows * size * Math.min(rows, size) > MOST_FACTOR_WORK) return ready;
  const { taken, rowsOfR } = pivotedFactor(matrix, { dependent: DEPENDENT });
  const triangle = taken.map((pivot, k) => {
    const row = column(rowsOfR, k);
    const columns = [pivot, ...[...row.keys()].filter((j) => j !== pivot && row[j] !== 0)];
    return { columns, values: Float64Array.from(columns, (j) => row[j]) };
  });
  return new StandardForm(triangle, size);
}
