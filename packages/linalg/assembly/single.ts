// The ways into and out of single precision. An f32 column is padded with zeros to whole vectors.
import { at, increase } from "./lanes";

/** outᵢ = (xᵢ − shift)·scale, from f64 to f32. */
export function narrow(out: usize, x: usize, rows: i32, shift: f64, scale: f64): void {
  const shifts = f64x2.splat(shift);
  const scales = f64x2.splat(scale);
  let i = 0;
  for (; i + 2 <= rows; i += 2) {
    const scaled = f64x2.mul(f64x2.sub(v128.load(at(x, i)), shifts), scales);
    v128.store64_lane(at<f32>(out, i), f32x4.demote_f64x2_zero(scaled), 0);
  }
  for (; i & 3 || i < rows; i++)
    store<f32>(at<f32>(out, i), i < rows ? <f32>((load<f64>(at(x, i)) - shift) * scale) : 0);
}

/** outᵢ += xᵢ, from f32 to f64. */
export function addWidened(out: usize, x: usize, rows: i32): void {
  let i = 0;
  for (; i + 2 <= rows; i += 2) {
    const pair = f64x2.promote_low_f32x4(v128.load64_zero(at<f32>(x, i)));
    v128.store(at(out, i), f64x2.add(v128.load(at(out, i)), pair));
  }
  if (i < rows) increase(at(out, i), load<f32>(at<f32>(x, i)));
}

/** outᵢ = aᵢ·bᵢ */
export function timesSingle(out: usize, a: usize, b: usize, rows: i32): void {
  for (let i: usize = 0; i < at<f32>(0, rows); i += 16)
    v128.store(out + i, f32x4.mul(v128.load(a + i), v128.load(b + i)));
}
