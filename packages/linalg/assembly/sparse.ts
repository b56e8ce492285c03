// Column j of a sparse matrix holds the entries from spans[2j] up to spans[2j + 1], padded with zeros to a multiple of four.
import { addProduct, at, increase, indexAt, total } from "./lanes";

/** v at the two rows that entries k and k + 1 name. */
function gather(v: usize, rows: usize, k: i32): v128 {
  return v128.load64_lane(at(v, indexAt(rows + 4, k)), v128.load64_zero(at(v, indexAt(rows, k))), 1);
}

/** xⱼ·v */
export function sparseDot(values: usize, rows: usize, spans: usize, j: i32, v: usize): f64 {
  let first = f64x2.splat(0);
  let second = first;
  for (let k = indexAt(spans, 2 * j), end = indexAt(spans, 2 * j + 1); k < end; k += 4) {
    first = addProduct(first, v128.load(at(values, k)), gather(v, rows, k));
    second = addProduct(second, v128.load(at(values, k), 16), gather(v, rows + 8, k));
  }
  return total(f64x2.add(first, second));
}

/** Σ wᵢ·xᵢⱼ·vᵢ, or Σ wᵢ·xᵢⱼ² when `v` is absent (0). */
export function sparseWeightedDot(values: usize, rows: usize, spans: usize, j: i32, v: usize, weights: usize): f64 {
  let sums = f64x2.splat(0);
  for (let k = indexAt(spans, 2 * j), end = indexAt(spans, 2 * j + 1); k < end; k += 2) {
    const pair = v128.load(at(values, k));
    sums = addProduct(sums, f64x2.mul(pair, gather(weights, rows, k)), v ? gather(v, rows, k) : pair);
  }
  return total(sums);
}

/** vᵢ += scale·wᵢ·xᵢⱼ, where `weights` may be absent (0). */
export function sparseAdd(
  values: usize,
  rows: usize,
  spans: usize,
  j: i32,
  scale: f64,
  v: usize,
  weights: usize,
): void {
  for (let k = indexAt(spans, 2 * j), end = indexAt(spans, 2 * j + 1); k < end; k += 2) {
    let pair = f64x2.mul(f64x2.splat(scale), v128.load(at(values, k)));
    if (weights) pair = f64x2.mul(pair, gather(weights, rows, k));
    increase(at(v, indexAt(rows, k)), f64x2.extract_lane(pair, 0));
    increase(at(v, indexAt(rows + 4, k)), f64x2.extract_lane(pair, 1));
  }
}

/** out[j] = xⱼ·v, or Σ vᵢ·xᵢⱼ² if `squared`, for each listed column j. */
export function sparseDotColumns(
  values: usize,
  rows: usize,
  spans: usize,
  columns: usize,
  count: i32,
  v: usize,
  out: usize,
  squared: bool,
): void {
  for (let k = 0; k < count; k++) {
    const j = indexAt(columns, k);
    if (squared) store<f64>(at(out, j), inline.always(sparseWeightedDot(values, rows, spans, j, 0, v)));
    else store<f64>(at(out, j), inline.always(sparseDot(values, rows, spans, j, v)));
  }
}

/** out += Σ scales[k]·(the k-th listed column). */
export function sparseAddColumns(
  values: usize,
  rows: usize,
  spans: usize,
  columns: usize,
  count: i32,
  scales: usize,
  out: usize,
): void {
  for (let k = 0; k < count; k++)
    inline.always(sparseAdd(values, rows, spans, indexAt(columns, k), load<f64>(at(scales, k)), out, 0));
}
