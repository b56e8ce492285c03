// Operations on a Workspace's arrays. Each covers the first `length` numbers.
import { kernels } from "./kernels.js";

export function zero(values: Float64Array, length: number): void {
  kernels.zero(values.byteOffset, 8 * length);
}

export function dot(a: Float64Array, b: Float64Array, length: number): number {
  return kernels.dot(a.byteOffset, b.byteOffset, length);
}

/** y = keep·y + scale·x. Both must be finite, even where their multiplier is 0. */
export function blend(y: Float64Array, keep: number, x: Float64Array, scale: number, length: number): void {
  kernels.blend(y.byteOffset, keep, x.byteOffset, scale, length);
}

/** outᵢ = scale·aᵢ·bᵢ */
export function times(out: Float64Array, scale: number, a: Float64Array, b: Float64Array, length: number): void {
  kernels.rescale(out.byteOffset, a.byteOffset, length, 0, scale, b.byteOffset);
}

/** eˣ in place, on a whole array, with x clamped to ±700. */
export function exp(values: Float64Array): void {
  kernels.exp(values.byteOffset, values.length);
}

/** ln x in place, on a whole array. 0 gives about −709. */
export function log(values: Float64Array): void {
  kernels.log(values.byteOffset, values.length);
}

/** Lists in `out` each i with (|valueᵢ| + slack·spreadᵢ)·scaleᵢ > level, and returns how many there are. */
export function exceeding(
  values: Float64Array,
  spreads: Float64Array,
  slack: number,
  scales: Float64Array,
  level: number,
  out: Int32Array,
): number {
  return kernels.exceeding(
    values.byteOffset,
    spreads.byteOffset,
    slack,
    scales.byteOffset,
    level,
    values.length,
    out.byteOffset,
  );
}
