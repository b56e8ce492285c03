// Column j of a dense matrix starts at x + j·stride. Four columns go through each loop, to share its other operand, and
// the last is repeated to make up a four. Columns of f32 are whole vectors long; one of f64 may end in an odd number.
import { addProduct, at, increase, indexAt, toPair, total } from "./lanes";

// Sums of f32 are carried over into f64 after this many bytes, so that their error does not grow with the rows.
const RUN: usize = 2048;

function listed(columns: usize, count: i32, k: i32): i32 {
  return indexAt(columns, min(k, count - 1));
}

/** out[j] = xⱼ·v for each listed column j. `out` is of f64. */
export function dotColumns<T>(
  x: usize,
  stride: usize,
  rows: i32,
  columns: usize,
  count: i32,
  v: usize,
  out: usize,
): void {
  const bytes = at<T>(0, rows & ~1);
  for (let k = 0; k < count; k += 4) {
    const a = x + stride * <usize>listed(columns, count, k);
    const b = x + stride * <usize>listed(columns, count, k + 1);
    const c = x + stride * <usize>listed(columns, count, k + 2);
    const d = x + stride * <usize>listed(columns, count, k + 3);
    let totalA = f64x2.splat(0);
    let totalB = totalA;
    let totalC = totalA;
    let totalD = totalA;
    for (let i: usize = 0; i < bytes; ) {
      const end = min(i + RUN, bytes);
      let sumA = f64x2.splat(0);
      let sumB = sumA;
      let sumC = sumA;
      let sumD = sumA;
      do {
        const lanes = v128.load(v + i);
        sumA = addProduct<T>(sumA, v128.load(a + i), lanes);
        sumB = addProduct<T>(sumB, v128.load(b + i), lanes);
        sumC = addProduct<T>(sumC, v128.load(c + i), lanes);
        sumD = addProduct<T>(sumD, v128.load(d + i), lanes);
        i += 16;
      } while (i < end);
      totalA = f64x2.add(totalA, toPair<T>(sumA));
      totalB = f64x2.add(totalB, toPair<T>(sumB));
      totalC = f64x2.add(totalC, toPair<T>(sumC));
      totalD = f64x2.add(totalD, toPair<T>(sumD));
    }
    if (rows & 1) {
      const last = v128.load64_zero(v + bytes);
      totalA = addProduct(totalA, v128.load64_zero(a + bytes), last);
      totalB = addProduct(totalB, v128.load64_zero(b + bytes), last);
      totalC = addProduct(totalC, v128.load64_zero(c + bytes), last);
      totalD = addProduct(totalD, v128.load64_zero(d + bytes), last);
    }
    store<f64>(at(out, listed(columns, count, k)), total(totalA));
    store<f64>(at(out, listed(columns, count, k + 1)), total(totalB));
    store<f64>(at(out, listed(columns, count, k + 2)), total(totalC));
    store<f64>(at(out, listed(columns, count, k + 3)), total(totalD));
  }
}

function scaleAt<T>(scales: usize, count: i32, k: i32): v128 {
  return v128.splat<T>(<T>(k < count ? load<f64>(at(scales, k)) : 0));
}

/** out += Σ scales[k]·(the k-th listed column). `scales` is of f64. */
export function addColumns<T>(
  x: usize,
  stride: usize,
  rows: i32,
  columns: usize,
  count: i32,
  scales: usize,
  out: usize,
): void {
  const bytes = at<T>(0, rows & ~1);
  for (let k = 0; k < count; k += 4) {
    const a = x + stride * <usize>listed(columns, count, k);
    const b = x + stride * <usize>listed(columns, count, k + 1);
    const c = x + stride * <usize>listed(columns, count, k + 2);
    const d = x + stride * <usize>listed(columns, count, k + 3);
    const scaleA = scaleAt<T>(scales, count, k);
    const scaleB = scaleAt<T>(scales, count, k + 1);
    const scaleC = scaleAt<T>(scales, count, k + 2);
    const scaleD = scaleAt<T>(scales, count, k + 3);
    for (let i: usize = 0; i < bytes; i += 16) {
      const first = addProduct<T>(v128.mul<T>(scaleA, v128.load(a + i)), scaleB, v128.load(b + i));
      const second = addProduct<T>(v128.mul<T>(scaleC, v128.load(c + i)), scaleD, v128.load(d + i));
      v128.store(out + i, v128.add<T>(v128.load(out + i), v128.add<T>(first, second)));
    }
    for (let m = k; rows & 1 && m < min(k + 4, count); m++)
      increase(out + bytes, load<f64>(at(scales, m)) * load<f64>(x + stride * <usize>indexAt(columns, m) + bytes));
  }
}
