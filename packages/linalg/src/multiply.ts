import { failure } from "@shrinkfit/core";
import { binnedDots, combineBinned } from "./binned-products.js";
import { stored } from "./convert.js";
import { type DenseMatrix, denseMatrix, type Matrix, type StoredMatrix } from "./matrix.js";
import { selectRows } from "./select.js";
import { Block } from "./wasm/block.js";
import { gatherColumn, loadColumn } from "./wasm/load.js";
import { zero } from "./wasm/vector.js";
import { withWorkspace } from "./wasm/workspace.js";

function checkLength(length: number, expected: number): void {
  if (length !== expected)
    throw failure("bad-matrix", `cannot multiply: expected a length of ${expected}, but got ${length}`, RangeError);
}

/** Calls `visit` with each entry of column j that is not 0. */
function eachNonZero(x: StoredMatrix, j: number, visit: (row: number, value: number) => void): void {
  const start = x.kind === "dense" ? j * x.rows : x.columnStarts[j];
  const end = x.kind === "dense" ? start + x.rows : x.columnStarts[j + 1];
  for (let k = start; k < end; k++) {
    if (x.values[k] !== 0) visit(x.kind === "dense" ? k - start : x.rowIndices[k], x.values[k]);
  }
}

function addColumn(x: StoredMatrix, j: number, scale: number, out: Float64Array): void {
  const { values, rows } = x;
  if (x.kind === "dense") for (let i = 0, k = j * rows; i < rows; i++, k++) out[i] += scale * values[k];
  else for (let k = x.columnStarts[j]; k < x.columnStarts[j + 1]; k++) out[x.rowIndices[k]] += scale * values[k];
}

/** X·v. Columns whose multiplier is 0 are not read, and a row's result does not depend on the other rows. */
export function multiply(x: Matrix, v: ArrayLike<number>): Float64Array {
  checkLength(v.length, x.columns);
  if (x.kind === "binned") return product(x, denseMatrix({ rows: v.length, columns: 1, values: v })).values;
  const out = new Float64Array(x.rows);
  for (let j = 0; j < x.columns; j++) if (v[j] !== 0) addColumn(x, j, v[j], out);
  return out;
}

/** Xᵀ·v */
export function multiplyTransposed(x: Matrix, v: ArrayLike<number>): Float64Array {
  checkLength(v.length, x.rows);
  if (x.kind === "binned") {
    const dots = binnedDots(x, v);
    dots.set(multiplyTransposed(x.rest, v), x.columns - x.rest.columns);
    return dots;
  }
  const { values, rows } = x;
  const out = new Float64Array(x.columns);
  for (let j = 0; j < x.columns; j++) {
    let sum = 0;
    if (x.kind === "dense") for (let i = 0, k = j * rows; i < rows; i++, k++) sum += values[k] * v[i];
    else for (let k = x.columnStarts[j]; k < x.columnStarts[j + 1]; k++) sum += values[k] * v[x.rowIndices[k]];
    out[j] = sum;
  }
  return out;
}

// A panel of this many numbers stays in the second-level cache while every column of B passes over it.
const PANEL_NUMBERS = 65536;

/** A·B, or only the `listed` rows of it. Zeros of B cost nothing. */
export function product(a: Matrix, right: Matrix, listed?: Int32Array): DenseMatrix {
  const b = stored(right);
  checkLength(b.rows, a.columns);
  if (a.kind === "binned") {
    const combinations = Array.from({ length: b.columns }, (_, c) => {
      const [columns, scales]: number[][] = [[], []];
      eachNonZero(b, c, (j, scale) => {
        columns.push(j);
        scales.push(scale);
      });
      return { columns, scales };
    });
    return combineBinned(listed ? selectRows(a, listed) : a, combinations);
  }
  const rows = listed?.length ?? a.rows;
  const values = new Float64Array(rows * b.columns);
  const result = denseMatrix({ rows, columns: b.columns, values });
  if (a.kind === "sparse") {
    const part = listed ? selectRows(a, listed) : a;
    for (let c = 0; c < b.columns; c++) {
      const out = values.subarray(c * rows, (c + 1) * rows);
      eachNonZero(b, c, (j, scale) => addColumn(part, j, scale, out));
    }
    return result;
  }
  withWorkspace(1, (space) => {
    const [places, scales] = [space.integers(b.values.length), space.scratch(b.values.length)];
    const placeOf = new Int32Array(a.columns).fill(-1);
    const used: number[] = [];
    let filled = 0;
    const terms = Array.from({ length: b.columns }, (_, c) => {
      const start = filled;
      eachNonZero(b, c, (j, scale) => {
        if (placeOf[j] < 0) placeOf[j] = used.push(j) - 1;
        places[filled] = placeOf[j];
        scales[filled++] = scale;
      });
      return { places: places.subarray(start, filled), scales: scales.subarray(start, filled) };
    });
    const height = Math.min(rows, Math.max(64, 8 * Math.floor(PANEL_NUMBERS / (used.length + 8) / 8)));
    const panel = new Block(space, height, used.length);
    const out = space.scratch(height);
    for (let first = 0; first < rows; first += height) {
      panel.rows = Math.min(height, rows - first);
      for (let place = 0; place < used.length; place++) {
        if (listed) gatherColumn(panel, place, a, used[place], listed, first);
        else loadColumn(panel, place, a, used[place], first);
      }
      const sums = out.subarray(0, panel.rows);
      terms.forEach((term, c) => {
        zero(sums, panel.rows);
        panel.combine(term.places, term.places.length, term.scales, sums);
        values.set(sums, c * rows + first);
      });
    }
  });
  return result;
}
