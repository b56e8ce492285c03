// Operations on a Workspace's arrays. Each covers the first `length` numbers.
import { kernels } from "./kernels.js";
import { runInPieces } from "./parallel.js";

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

/** Carries `values` on by `ratio` times their change since `previous`, which then takes the old values. */
export function extrapolate(values: Float64Array, previous: Float64Array, ratio: number): void {
  kernels.extrapolate(values.byteOffset, previous.byteOffset, ratio, values.length);
}

/** outᵢ = scale·aᵢ·bᵢ */
export function times(out: Float64Array, scale: number, a: Float64Array, b: Float64Array, length: number): void {
  kernels.rescale(out.byteOffset, a.byteOffset, length, 0, scale, b.byteOffset);
}

// One exponential or logarithm takes about as long as this many multiply-adds.
const ELEMENTARY_WORK = 12;

function applyInPlace(kernel: "exp" | "log", { byteOffset, length }: Float64Array, threads: number): void {
  runInPieces(kernel, length, threads, ELEMENTARY_WORK * length, (first, count) => [byteOffset + 8 * first, count]);
}

/** eˣ in place, on a whole array, with x clamped to ±700. */
export function exp(values: Float64Array, threads = 1): void {
  applyInPlace("exp", values, threads);
}

/** ln x in place, on a whole array. 0 gives about −709. */
export function log(values: Float64Array, threads = 1): void {
  applyInPlace("log", values, threads);
}

/** On whole arrays: the log loss of each x, taken as the log odds of a y of 0 or 1, and its two derivatives. */
export function logLoss(
  x: Float64Array,
  y: Float64Array,
  out: Record<"loss" | "slope" | "curvature", Float64Array>,
  threads = 1,
): void {
  const starts = [x.byteOffset, y.byteOffset, out.loss.byteOffset, out.slope.byteOffset, out.curvature.byteOffset];
  runInPieces("logLoss", x.length, threads, 2 * ELEMENTARY_WORK * x.length, (first, count) => [
    ...starts.map((start) => start + 8 * first),
    count,
  ]);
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
