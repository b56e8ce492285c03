import { failure, show } from "@shrinkfit/core";

/** Entry (i, j) is `values[j * rows + i]`. */
export interface DenseMatrix {
  readonly kind: "dense";
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
}

/** Column j holds the entries from `columnStarts[j]` up to `columnStarts[j + 1]`, in rising order of row. */
export interface SparseMatrix {
  readonly kind: "sparse";
  readonly rows: number;
  readonly columns: number;
  readonly values: Float64Array;
  readonly rowIndices: Int32Array;
  readonly columnStarts: Int32Array;
}

/** Some functions of one axis. Each column of `basis` holds one's values at the knots, and it is straight between them. */
export interface BinnedFactor {
  readonly axis: number;
  readonly basis: SparseMatrix;
}

/** The functions of one factor; or all products of two factors' functions, the second changing fastest. */
export type BinnedBlock = readonly [BinnedFactor] | readonly [BinnedFactor, BinnedFactor];

/**
 * Columns that are functions of one or two of a few axes, and are never written out: Xᵀv is a histogram for each block
 * of them, and Xβ a look-up (Li and Wood, 2020). The columns of the blocks come first, and then those of `rest`.
 */
export interface BinnedMatrix {
  readonly kind: "binned";
  readonly rows: number;
  readonly columns: number;
  /** Row i lies at `values[a * rows + i]` on axis a: 2.25 is a quarter of the way from knot 2 to knot 3. */
  readonly values: Float64Array;
  readonly blocks: readonly BinnedBlock[];
  readonly rest: SparseMatrix;
}

/** A matrix that holds its entries. */
export type StoredMatrix = DenseMatrix | SparseMatrix;

export type Matrix = StoredMatrix | BinnedMatrix;

export interface DenseParts {
  rows: number;
  columns: number;
  values: ArrayLike<number>;
}

export interface SparseParts extends DenseParts {
  rowIndices: ArrayLike<number>;
  columnStarts: ArrayLike<number>;
}

/** The values as a Float64Array, which is shared if it is one already. `null` and text are refused, not read as 0. */
export function asNumbers(values: ArrayLike<number>, name: string): Float64Array {
  if (values instanceof Float64Array) return values;
  if (typeof values !== "object" || typeof values?.length !== "number") {
    throw failure("bad-matrix", `${name} must be an array of numbers, but it is ${show(values)}`, TypeError);
  }
  const numbers = new Float64Array(values.length);
  for (let i = 0; i < numbers.length; i++) {
    if (typeof values[i] !== "number") {
      throw failure(
        "bad-matrix",
        `${name} must hold numbers, but row ${i} (counting from 0) is ${show(values[i])}`,
        TypeError,
      );
    }
    numbers[i] = values[i];
  }
  return numbers;
}

function asIndices(values: ArrayLike<number>, name: string): Int32Array {
  if (values instanceof Int32Array) return values;
  const numbers = asNumbers(values, name);
  const bad = numbers.findIndex((value) => (value | 0) !== value);
  if (bad >= 0)
    throw failure("bad-matrix", `${name} must hold whole numbers, but ${name}[${bad}] is ${numbers[bad]}`, RangeError);
  return Int32Array.from(numbers);
}

function checkShape(rows: number, columns: number): void {
  if (!Number.isInteger(rows) || !Number.isInteger(columns) || rows < 0 || columns < 0) {
    throw failure(
      "bad-matrix",
      `rows and columns must be whole numbers, but they are ${show(rows)} and ${show(columns)}`,
      RangeError,
    );
  }
}

/** Wraps column-major values. A Float64Array is not copied. */
export function denseMatrix({ rows, columns, values }: DenseParts): DenseMatrix {
  checkShape(rows, columns);
  const numbers = asNumbers(values, "values");
  if (numbers.length !== rows * columns) {
    throw failure(
      "bad-matrix",
      `a ${rows} × ${columns} matrix needs ${rows * columns} values, but got ${numbers.length}`,
      RangeError,
    );
  }
  return { kind: "dense", rows, columns, values: numbers };
}

/** Wraps compressed sparse columns. A Float64Array and Int32Arrays are not copied. */
export function sparseMatrix(parts: SparseParts): SparseMatrix {
  const { rows, columns } = parts;
  checkShape(rows, columns);
  const values = asNumbers(parts.values, "values");
  const rowIndices = asIndices(parts.rowIndices, "rowIndices");
  const columnStarts = asIndices(parts.columnStarts, "columnStarts");
  if (rowIndices.length !== values.length) {
    throw failure("bad-matrix", `there are ${values.length} values but ${rowIndices.length} rowIndices`, RangeError);
  }
  if (columnStarts.length !== columns + 1 || columnStarts[0] !== 0 || columnStarts[columns] !== values.length) {
    throw failure(
      "bad-matrix",
      `columnStarts must have ${columns + 1} entries that run from 0 to ${values.length}`,
      RangeError,
    );
  }
  for (let j = 0; j < columns; j++) {
    const end = columnStarts[j + 1];
    if (end < columnStarts[j] || end > values.length)
      throw failure("bad-matrix", `columnStarts is out of order at column ${j}`, RangeError);
    for (let k = columnStarts[j], previous = -1; k < end; k++) {
      const row = rowIndices[k];
      if (row <= previous || row >= rows) {
        throw failure(
          "bad-matrix",
          `rowIndices must rise from 0 to ${rows - 1} in a column, but column ${j} has ${row} out of place`,
          RangeError,
        );
      }
      previous = row;
    }
  }
  return { kind: "sparse", rows, columns, values, rowIndices, columnStarts };
}
