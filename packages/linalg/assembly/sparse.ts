// Column j of a sparse matrix holds the entries from starts[j] up to starts[j + 1].
import { at, increase, indexAt } from "./lanes";

/** xⱼ·v */
export function sparseDot(values: usize, rows: usize, starts: usize, j: i32, v: usize): f64 {
  let sum: f64 = 0;
  for (let k = indexAt(starts, j), end = indexAt(starts, j + 1); k < end; k++) {
    sum += load<f64>(at(values, k)) * load<f64>(at(v, indexAt(rows, k)));
  }
  return sum;
}

/** Σ wᵢ·xᵢⱼ·vᵢ, or Σ wᵢ·xᵢⱼ² when `v` is absent (0). */
export function sparseWeightedDot(values: usize, rows: usize, starts: usize, j: i32, v: usize, weights: usize): f64 {
  let sum: f64 = 0;
  for (let k = indexAt(starts, j), end = indexAt(starts, j + 1); k < end; k++) {
    const i = indexAt(rows, k);
    const value = load<f64>(at(values, k));
    sum += value * load<f64>(at(weights, i)) * (v ? load<f64>(at(v, i)) : value);
  }
  return sum;
}

/** vᵢ += scale·wᵢ·xᵢⱼ, where `weights` may be absent (0). */
export function sparseAdd(
  values: usize,
  rows: usize,
  starts: usize,
  j: i32,
  scale: f64,
  v: usize,
  weights: usize,
): void {
  for (let k = indexAt(starts, j), end = indexAt(starts, j + 1); k < end; k++) {
    const i = indexAt(rows, k);
    const scaled = scale * load<f64>(at(values, k));
    increase(at(v, i), weights ? scaled * load<f64>(at(weights, i)) : scaled);
  }
}

/** out[j] = xⱼ·v for each listed column j. */
export function sparseDotColumns(
  values: usize,
  rows: usize,
  starts: usize,
  columns: usize,
  count: i32,
  v: usize,
  out: usize,
): void {
  for (let k = 0; k < count; k++) {
    const j = indexAt(columns, k);
    store<f64>(at(out, j), sparseDot(values, rows, starts, j, v));
  }
}

/** out += Σ scales[k]·(the k-th listed column). */
export function sparseAddColumns(
  values: usize,
  rows: usize,
  starts: usize,
  columns: usize,
  count: i32,
  scales: usize,
  out: usize,
): void {
  for (let k = 0; k < count; k++)
    sparseAdd(values, rows, starts, indexAt(columns, k), load<f64>(at(scales, k)), out, 0);
}
