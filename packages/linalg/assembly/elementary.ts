// These work on whole pairs: an odd-sized vector is followed by padding.
import { at } from "./lanes";

const LN2_HIGH: f64 = 0.6931471803691238;
const LN2_LOW: f64 = 1.9082149292705877e-10;
// Adding 1.5·2⁵² rounds a number to an integer, which then sits in the low bits.
const ROUNDER: f64 = 6755399441055744;
const RUN = 256;

/** constant + slope·x */
function line(constant: f64, slope: f64, x: v128): v128 {
  return f64x2.add(f64x2.splat(constant), f64x2.mul(f64x2.splat(slope), x));
}

/** low + high·power */
function join(low: v128, high: v128, power: v128): v128 {
  return f64x2.add(low, f64x2.mul(high, power));
}

/** In place, eˣ = 2ᵏ·eʳ with |r| ≤ ln(2)/2, and eʳ from its series. x is clamped to ±700, so the result is finite and positive. */
export function exp(values: usize, length: i32): void {
  for (let i = 0; i < length; i += 2) {
    const x = f64x2.pmin(f64x2.pmax(v128.load(at(values, i)), f64x2.splat(-700)), f64x2.splat(700));
    const rounded = line(ROUNDER, Math.LOG2E, x);
    const k = f64x2.sub(rounded, f64x2.splat(ROUNDER));
    const r = join(join(x, k, f64x2.splat(-LN2_HIGH)), k, f64x2.splat(-LN2_LOW));
    const r2 = f64x2.mul(r, r);
    const r4 = f64x2.mul(r2, r2);
    const from2 = join(line(1.0 / 2, 1.0 / 6, r), line(1.0 / 24, 1.0 / 120, r), r2);
    const from6 = join(line(1.0 / 720, 1.0 / 5040, r), line(1.0 / 40320, 1.0 / 362880, r), r2);
    const from10 = join(line(1.0 / 3628800, 1.0 / 39916800, r), line(1.0 / 479001600, 1.0 / 6227020800, r), r2);
    const series = f64x2.add(f64x2.splat(1), join(r, join(from2, join(from6, from10, r4), r4), r2));
    v128.store(at(values, i), f64x2.mul(series, i64x2.shl(i64x2.add(rounded, i64x2.splat(1023)), 52)));
  }
}

/** In place, ln x = k·ln 2 + 2·atanh(s) with x = 2ᵏ·m, m within √2 of 1, and s = (m − 1)/(m + 1). It gives about −709 at 0. */
export function log(values: usize, length: i32): void {
  const one = f64x2.splat(1);
  const rounder = f64x2.splat(ROUNDER);
  for (let i = 0; i < length; i += 2) {
    const x = v128.load(at(values, i));
    const biased = i64x2.shr_u(i64x2.add(x, i64x2.sub(one, f64x2.splat(Math.SQRT1_2))), 52);
    const m = i64x2.add(i64x2.sub(x, i64x2.shl(biased, 52)), one);
    const k = f64x2.sub(i64x2.add(biased, rounder), f64x2.splat(ROUNDER + 1023));
    const s = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
    const s2 = f64x2.mul(s, s);
    const s4 = f64x2.mul(s2, s2);
    const s8 = f64x2.mul(s4, s4);
    const from1 = join(line(2, 2.0 / 3, s2), line(2.0 / 5, 2.0 / 7, s2), s4);
    const from9 = join(line(2.0 / 9, 2.0 / 11, s2), line(2.0 / 13, 2.0 / 15, s2), s4);
    const series = join(from1, join(from9, line(2.0 / 17, 2.0 / 19, s2), s8), s8);
    v128.store(at(values, i), join(f64x2.mul(s, series), k, f64x2.splat(Math.LN2)));
  }
}

/** 1 − 2y */
function signAt(y: usize, i: i32): v128 {
  return line(1, -2, v128.load(at(y, i)));
}

/** ln(1 + eᵐ) and its two derivatives in x, where m is x if y is 0 and −x if y is 1. It goes in runs that stay in the cache. */
export function logLoss(x: usize, y: usize, values: usize, slopes: usize, curvatures: usize, length: i32): void {
  for (let first = 0; first < length; first += RUN) {
    const end = min(first + RUN, length);
    for (let i = first; i < end; i += 2) v128.store(at(values, i), f64x2.mul(signAt(y, i), v128.load(at(x, i))));
    exp(at(values, first), end - first);
    for (let i = first; i < end; i += 2) {
      const odds = v128.load(at(values, i));
      const sum = f64x2.add(f64x2.splat(1), odds);
      const right = f64x2.div(f64x2.splat(1), sum);
      const wrong = f64x2.mul(odds, right);
      v128.store(at(values, i), sum);
      v128.store(at(slopes, i), f64x2.mul(signAt(y, i), wrong));
      v128.store(at(curvatures, i), f64x2.mul(wrong, right));
    }
    log(at(values, first), end - first);
    // Where the exponential was clamped, the loss is m itself.
    for (let i = first; i < end; i += 2)
      v128.store(at(values, i), f64x2.pmax(v128.load(at(values, i)), f64x2.mul(signAt(y, i), v128.load(at(x, i)))));
  }
}
