// Row i of the lower-triangular factor L starts at factor + i·stride. `counting` lists 0, 1, 2, …
import { addColumns, dotColumns } from "./columns";
import { at, increase } from "./lanes";
import { addProducts } from "./products";
import { copy } from "./vector";

/**
 * Turns the rows from `from` up to `count`, which hold a symmetric matrix's, into its factor's, four columns at a
 * time, from column `left`, a multiple of four, up to `right`. A squared pivot that rounding has pushed below
 * `floors[i]` is raised to it.
 */
export function factorRows(
  factor: usize,
  stride: usize,
  from: i32,
  count: i32,
  left: i32,
  right: i32,
  floors: usize,
): void {
  for (let block = left; block < right; block += 4) {
    const first = max(from, block);
    const width = min(4, count - block);
    const rows = factor + stride * <usize>first;
    addProducts<f64>(
      rows,
      count - first,
      factor + stride * <usize>block,
      width,
      stride,
      block,
      -1,
      4,
      at(rows, block),
      stride,
    );
    for (let i = first; i < count; i++) {
      const row = factor + stride * <usize>i;
      for (let j = block; j < min(block + width, i + 1); j++) {
        const other = factor + stride * <usize>j;
        let rest = load<f64>(at(row, j));
        for (let k = block; k < j; k++) rest -= load<f64>(at(row, k)) * load<f64>(at(other, k));
        store<f64>(at(row, j), j < i ? rest / load<f64>(at(other, j)) : sqrt(max(rest, load<f64>(at(floors, i)))));
      }
    }
  }
}

/** Solves L·x = v in place, given the entries of x before `from`, a multiple of four. `scratch` holds four numbers. */
export function solveLower(
  factor: usize,
  stride: usize,
  count: i32,
  v: usize,
  counting: usize,
  scratch: usize,
  from: i32,
): void {
  for (let block = from; block < count; block += 4) {
    const width = min(4, count - block);
    dotColumns<f64>(factor + stride * <usize>block, stride, block, counting, width, v, scratch);
    for (let i = block; i < block + width; i++) {
      const row = factor + stride * <usize>i;
      let rest = load<f64>(at(v, i)) - load<f64>(at(scratch, i - block));
      for (let k = block; k < i; k++) rest -= load<f64>(at(row, k)) * load<f64>(at(v, k));
      store<f64>(at(v, i), rest / load<f64>(at(row, i)));
    }
  }
}

/** Solves Lᵀ·x = v in place. */
export function solveUpper(factor: usize, stride: usize, count: i32, v: usize, counting: usize, scratch: usize): void {
  for (let block = (count - 1) & ~3; block >= 0; block -= 4) {
    const width = min(4, count - block);
    for (let i = block + width - 1; i >= block; i--) {
      const row = factor + stride * <usize>i;
      const solved = load<f64>(at(v, i)) / load<f64>(at(row, i));
      store<f64>(at(v, i), solved);
      store<f64>(at(scratch, i - block), -solved);
      for (let k = block; k < i; k++) increase(at(v, k), -solved * load<f64>(at(row, k)));
    }
    addColumns<f64>(factor + stride * <usize>block, stride, block, counting, width, scratch, v);
  }
}

/**
 * Removes a row and column from the factored matrix. Later rows move up, and Givens rotations fold their entries in
 * the removed column into the next ones. `turns` has room for a cosine and a sine per row.
 */
export function removeFactorRow(factor: usize, stride: usize, count: i32, removed: i32, turns: usize): void {
  for (let i = removed; i < count - 1; i++) {
    const target = factor + stride * <usize>i;
    const source = target + stride;
    copy(target, source, at(0, removed));
    let carried = load<f64>(at(source, removed));
    for (let j = removed; j < i; j++) {
      const cosine = load<f64>(at(turns, 2 * j));
      const sine = load<f64>(at(turns, 2 * j), 8);
      const entry = load<f64>(at(source, j), 8);
      store<f64>(at(target, j), cosine * entry + sine * carried);
      carried = cosine * carried - sine * entry;
    }
    const pivot = load<f64>(at(source, i), 8);
    const length = sqrt(pivot * pivot + carried * carried);
    store<f64>(at(target, i), length);
    store<f64>(at(turns, 2 * i), pivot / length);
    store<f64>(at(turns, 2 * i), carried / length, 8);
  }
}
