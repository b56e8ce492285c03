import { column, type Matrix, range } from "@shrinkfit/linalg/internal";

/** One column. With `rows` (rising), it is zero everywhere else. */
export interface Vector {
  readonly values: Float64Array;
  readonly rows?: Int32Array;
}

/** Column j, as a view in either storage. */
export function vectorOf(x: Matrix, j: number): Vector {
  if (x.kind !== "sparse") return { values: column(x, j) };
  const [start, end] = [x.columnStarts[j], x.columnStarts[j + 1]];
  return { values: x.values.subarray(start, end), rows: x.rowIndices.subarray(start, end) };
}

export function vectorsOf(x: Matrix): Vector[] {
  return Array.from(range(x.columns), (j) => vectorOf(x, j));
}

/** Sparse columns, from a function that puts the entries of each row in turn. */
export function vectorsByRow(
  rows: number,
  columns: number,
  fill: (row: number, put: (column: number, value: number) => void) => void,
): Vector[] {
  const lists = Array.from({ length: columns }, () => ({ values: [] as number[], rows: [] as number[] }));
  let row = 0;
  const put = (j: number, value: number): void => {
    if (value === 0) return;
    lists[j].values.push(value);
    lists[j].rows.push(row);
  };
  for (; row < rows; row++) fill(row, put);
  return lists.map((list) => ({ values: Float64Array.from(list.values), rows: Int32Array.from(list.rows) }));
}

function write({ values, rows }: Vector, zeros: Float64Array): void {
  if (!rows) zeros.set(values);
  else for (let k = 0; k < rows.length; k++) zeros[rows[k]] = values[k];
}

/** The values with their zeros written out. */
export function denseValues(vector: Vector, length: number): Float64Array {
  if (!vector.rows) return vector.values;
  const values = new Float64Array(length);
  write(vector, values);
  return values;
}

/** The same column without its zeros. */
export function nonZeros({ values, rows }: Vector): Required<Vector> {
  const kept = new Float64Array(values.length);
  const keptRows = new Int32Array(values.length);
  let count = 0;
  for (let k = 0; k < values.length; k++) {
    if (values[k] === 0) continue;
    kept[count] = values[k];
    keptRows[count++] = rows ? rows[k] : k;
  }
  if (count === values.length) return { values: kept, rows: keptRows };
  return { values: kept.slice(0, count), rows: keptRows.slice(0, count) };
}

/** The product of two columns, row by row. */
export function times(a: Vector, b: Vector): Vector {
  if (!a.rows && b.rows) return times(b, a);
  const values = new Float64Array(a.values.length);
  const [left, right] = [a.values, b.values];
  if (!a.rows) {
    for (let i = 0; i < values.length; i++) values[i] = left[i] * right[i];
    return { values };
  }
  const { rows } = a;
  if (!b.rows) {
    for (let k = 0; k < values.length; k++) values[k] = left[k] * right[rows[k]];
    return { values, rows };
  }
  for (let k = 0, m = 0; k < values.length && m < right.length; ) {
    if (rows[k] < b.rows[m]) k++;
    else if (rows[k] > b.rows[m]) m++;
    else values[k] = left[k++] * right[m++];
  }
  return nonZeros({ values, rows });
}

/** A sparse column with `value` in some more rows, which must rise. */
export function addAt({ values, rows = new Int32Array() }: Vector, more: readonly number[], value: number): Vector {
  const length = rows.length + more.length;
  const both = { values: new Float64Array(length), rows: new Int32Array(length) };
  for (let at = 0, k = 0; at < length; at++) {
    const isOwn = at - k === more.length || rows[k] < more[at - k];
    both.rows[at] = isOwn ? rows[k] : more[at - k];
    both.values[at] = isOwn ? values[k++] : value;
  }
  return both;
}

/** sum += factor × vector. */
export function addScaled(sum: Float64Array, factor: number, { values, rows }: Vector): void {
  if (rows) for (let k = 0; k < rows.length; k++) sum[rows[k]] += factor * values[k];
  else for (let i = 0; i < values.length; i++) sum[i] += factor * values[i];
}

/** The smallest and largest value, NaN aside. */
export function extent(vector: Vector, length: number): [low: number, high: number] {
  const { values } = vector;
  const hasZeros = values.length < length;
  let low = hasZeros ? 0 : Number.POSITIVE_INFINITY;
  let high = hasZeros ? 0 : Number.NEGATIVE_INFINITY;
  for (let k = 0; k < values.length; k++) {
    if (values[k] < low) low = values[k];
    if (values[k] > high) high = values[k];
  }
  return low <= high ? [low, high] : [0, 0];
}

/**
 * A matrix of the given columns. Each is copied as it comes, so a generator need hold only one at a time. Dense values
 * overwrite the start of `room`, if it is given.
 */
export function assemble(
  vectors: Iterable<Vector>,
  shape: Pick<Matrix, "kind" | "rows" | "columns">,
  room?: Float64Array,
): Matrix {
  const { rows, columns } = shape;
  let j = 0;
  if (shape.kind === "dense") {
    const values = room?.subarray(0, rows * columns) ?? new Float64Array(rows * columns);
    for (const vector of vectors) {
      const column = values.subarray(j * rows, ++j * rows);
      write(vector, room && vector.rows ? column.fill(0) : column);
    }
    return { kind: "dense", rows, columns, values };
  }
  const parts: Required<Vector>[] = [];
  const columnStarts = new Int32Array(columns + 1);
  for (const vector of vectors) {
    parts.push(vector.rows ? { values: vector.values, rows: vector.rows } : nonZeros(vector));
    columnStarts[j + 1] = columnStarts[j] + parts[j++].rows.length;
  }
  const values = new Float64Array(columnStarts[columns]);
  const rowIndices = new Int32Array(values.length);
  parts.forEach((part, at) => {
    values.set(part.values, columnStarts[at]);
    rowIndices.set(part.rows, columnStarts[at]);
  });
  return { kind: "sparse", rows, columns, values, rowIndices, columnStarts };
}
