import { addProduct, at, total } from "./lanes";

/**
 * The weighted mean and variance of a column, for shares that sum to 1. The sums are taken around the value in row
 * `anchor`, so that a large offset costs no digits and a constant column has a variance of exactly 0.
 */
export function describe(x: usize, rows: i32, shares: usize, anchor: i32, mean: usize, variance: usize): void {
  const origin = load<f64>(at(x, anchor));
  const centre = origin + deviations(x, rows, shares, origin, false);
  store<f64>(mean, centre);
  if (variance) store<f64>(variance, deviations(x, rows, shares, centre, true));
}

function deviations(x: usize, rows: i32, shares: usize, origin: f64, squared: bool): f64 {
  const origins = f64x2.splat(origin);
  let first = f64x2.splat(0);
  let second = first;
  let i = 0;
  for (; i + 4 <= rows; i += 4) {
    const a = f64x2.sub(v128.load(at(x, i)), origins);
    const b = f64x2.sub(v128.load(at(x, i), 16), origins);
    first = addProduct(first, squared ? f64x2.mul(a, a) : a, v128.load(at(shares, i)));
    second = addProduct(second, squared ? f64x2.mul(b, b) : b, v128.load(at(shares, i), 16));
  }
  let sum = total(f64x2.add(first, second));
  for (; i < rows; i++) {
    const deviation = load<f64>(at(x, i)) - origin;
    sum += (squared ? deviation * deviation : deviation) * load<f64>(at(shares, i));
  }
  return sum;
}

/** outᵢ = (xᵢ − shift)·scale·factorᵢ, where `factors` may be absent (0). */
export function rescale(out: usize, x: usize, rows: i32, shift: f64, scale: f64, factors: usize): void {
  const shifts = f64x2.splat(shift);
  const scales = f64x2.splat(scale);
  let i = 0;
  for (; i + 2 <= rows; i += 2) {
    const scaled = f64x2.mul(f64x2.sub(v128.load(at(x, i)), shifts), scales);
    v128.store(at(out, i), factors ? f64x2.mul(scaled, v128.load(at(factors, i))) : scaled);
  }
  if (i < rows)
    store<f64>(at(out, i), (load<f64>(at(x, i)) - shift) * scale * (factors ? load<f64>(at(factors, i)) : 1));
}
