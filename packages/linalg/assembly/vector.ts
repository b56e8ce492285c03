import { addProduct, at, increase, total } from "./lanes";

export function zero(start: usize, bytes: usize): void {
  memory.fill(start, 0, bytes);
}

/** For whole vectors. Unlike `memory.copy`, it calls nothing outside, which matters on short runs. */
export function copy(to: usize, from: usize, bytes: usize): void {
  for (let k: usize = 0; k < bytes; k += 16) v128.store(to + k, v128.load(from + k));
}

/** Σ aᵢ·bᵢ */
export function dot(a: usize, b: usize, length: i32): f64 {
  let first = f64x2.splat(0);
  let second = first;
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    first = addProduct(first, v128.load(at(a, i)), v128.load(at(b, i)));
    second = addProduct(second, v128.load(at(a, i), 16), v128.load(at(b, i), 16));
  }
  let sum = total(f64x2.add(first, second));
  for (; i < length; i++) sum += load<f64>(at(a, i)) * load<f64>(at(b, i));
  return sum;
}

/** Σ wᵢ·aᵢ·bᵢ */
export function weightedDot(a: usize, b: usize, weights: usize, length: i32): f64 {
  let sums = f64x2.splat(0);
  let i = 0;
  for (; i + 2 <= length; i += 2) {
    sums = addProduct(sums, f64x2.mul(v128.load(at(a, i)), v128.load(at(weights, i))), v128.load(at(b, i)));
  }
  return total(sums) + (i < length ? load<f64>(at(a, i)) * load<f64>(at(weights, i)) * load<f64>(at(b, i)) : 0);
}

/** y = keep·y + scale·x */
export function blend(y: usize, keep: f64, x: usize, scale: f64, length: i32): void {
  const keeps = f64x2.splat(keep);
  const scales = f64x2.splat(scale);
  let i = 0;
  for (; i + 2 <= length; i += 2) {
    v128.store(at(y, i), addProduct(f64x2.mul(keeps, v128.load(at(y, i))), scales, v128.load(at(x, i))));
  }
  if (i < length) store<f64>(at(y, i), keep * load<f64>(at(y, i)) + scale * load<f64>(at(x, i)));
}

/** (x, previous) = (x + ratio·(x − previous), x), on whole pairs. */
export function extrapolate(x: usize, previous: usize, ratio: f64, length: i32): void {
  const ratios = f64x2.splat(ratio);
  for (let i = 0; i < length; i += 2) {
    const pair = v128.load(at(x, i));
    v128.store(at(x, i), addProduct(pair, ratios, f64x2.sub(pair, v128.load(at(previous, i)))));
    v128.store(at(previous, i), pair);
  }
}

/** yᵢ += scale·wᵢ·xᵢ */
export function addWeighted(y: usize, x: usize, weights: usize, scale: f64, length: i32): void {
  const scales = f64x2.splat(scale);
  let i = 0;
  for (; i + 2 <= length; i += 2) {
    const scaled = f64x2.mul(scales, v128.load(at(weights, i)));
    v128.store(at(y, i), addProduct(v128.load(at(y, i)), scaled, v128.load(at(x, i))));
  }
  if (i < length) increase(at(y, i), scale * load<f64>(at(weights, i)) * load<f64>(at(x, i)));
}

/** Lists each i with (|valueᵢ| + slack·spreadᵢ)·scaleᵢ > level, and returns how many there are. */
export function exceeding(
  values: usize,
  spreads: usize,
  slack: f64,
  scales: usize,
  level: f64,
  length: i32,
  out: usize,
): i32 {
  const slacks = f64x2.splat(slack);
  const levels = f64x2.splat(level);
  let count = 0;
  for (let i = 0; i < length; i += 2) {
    const reach = addProduct(f64x2.abs(v128.load(at(values, i))), slacks, v128.load(at(spreads, i)));
    const above = i64x2.bitmask(f64x2.gt(f64x2.mul(reach, v128.load(at(scales, i))), levels));
    if (above === 0) continue;
    // Each index is written and then kept or not, since a branch here could not be foreseen.
    store<i32>(at<i32>(out, count), i);
    count += above & 1;
    store<i32>(at<i32>(out, count), i + 1);
    count += (above >> 1) & i32(i + 1 < length);
  }
  return count;
}
