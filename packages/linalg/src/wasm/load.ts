import type { StoredMatrix } from "../matrix.js";
import type { Block } from "./block.js";
import { kernels } from "./kernels.js";

function firstEntryFrom(rowIndices: Int32Array, start: number, end: number, row: number): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rowIndices[middle] < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Copies `panel.rows` rows of column j, from row `first` on, into a column of a panel. */
export function loadColumn(panel: Block, target: number, x: StoredMatrix, j: number, first: number): void {
  const { values, rows } = panel;
  const start = target * panel.stride;
  if (x.kind === "dense") {
    values.set(x.values.subarray(j * x.rows + first, j * x.rows + first + rows), start);
    return;
  }
  kernels.zero(panel.addressOf(target), 8 * rows);
  const end = x.columnStarts[j + 1];
  for (
    let k = firstEntryFrom(x.rowIndices, x.columnStarts[j], end, first);
    k < end && x.rowIndices[k] < first + rows;
    k++
  ) {
    values[start + x.rowIndices[k] - first] = x.values[k];
  }
}

/** Like `loadColumn`, for the listed rows from place `first` on, which rise. */
export function gatherColumn(
  panel: Block,
  target: number,
  x: StoredMatrix,
  j: number,
  rows: Int32Array,
  first: number,
): void {
  const { values, rows: count } = panel;
  const start = target * panel.stride;
  const source = x.values;
  if (x.kind === "dense") {
    const offset = j * x.rows;
    for (let i = 0; i < count; i++) values[start + i] = source[offset + rows[first + i]];
    return;
  }
  const end = x.columnStarts[j + 1];
  let k = firstEntryFrom(x.rowIndices, x.columnStarts[j], end, rows[first]);
  for (let i = 0; i < count; i++) {
    while (k < end && x.rowIndices[k] < rows[first + i]) k++;
    values[start + i] = k < end && x.rowIndices[k] === rows[first + i] ? source[k] : 0;
  }
}

/** The leading `size` × `size` entries of a block, as ordinary column-major values. */
export function unload(block: Block, size: number): Float64Array {
  const values = new Float64Array(size * size);
  for (let j = 0; j < size; j++) values.set(block.values.subarray(j * block.stride, j * block.stride + size), j * size);
  return values;
}
