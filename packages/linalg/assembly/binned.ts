// A row's position on an axis is the number of a knot, plus how far the row lies towards the next. It counts for the
// knots around it, two on one axis and four on two, by straight interpolation. A table has an entry for each knot, or
// for each pair of knots with `width` of them to a line, and one spare line at its end. `second` is 0 for one axis.
import { addProduct, at, increase, indexAt, total } from "./lanes";

// Wide tables have eight numbers in each entry, and so serve eight vectors in one pass over the rows.
const WIDE_BYTES: usize = 64;

/** (1 − t, t) */
function sharesAt(t: f64): v128 {
  return f64x2(1 - t, t);
}

/** Adds each row's v to the entries around it. */
export function histogram(first: usize, second: usize, width: i32, rows: i32, v: usize, table: usize): void {
  for (let i = 0; i < rows; i++) {
    const x = load<f64>(at(first, i));
    const value = load<f64>(at(v, i));
    const far = value * (x - floor(x));
    let entry = at(table, <i32>x * width);
    if (second === 0) {
      increase(entry, value - far);
      increase(entry + 8, far);
      continue;
    }
    const y = load<f64>(at(second, i));
    const t = y - floor(y);
    entry = at(entry, <i32>y);
    increase(entry, (value - far) * (1 - t));
    increase(entry + 8, (value - far) * t);
    increase(at(entry, width), far * (1 - t));
    increase(at(entry, width + 1), far * t);
  }
}

/** Adds the table's value at each row to `out`. */
export function lookUp(first: usize, second: usize, width: i32, rows: i32, table: usize, out: usize): void {
  for (let i = 0; i < rows; i++) {
    const x = load<f64>(at(first, i));
    const s = x - floor(x);
    let entry = at(table, <i32>x * width);
    if (second === 0) {
      const near = load<f64>(entry);
      increase(at(out, i), near + s * (load<f64>(entry + 8) - near));
      continue;
    }
    const y = load<f64>(at(second, i));
    entry = at(entry, <i32>y);
    const near = v128.load(entry);
    const line = addProduct(near, f64x2.splat(s), f64x2.sub(v128.load(at(entry, width)), near));
    increase(at(out, i), total(f64x2.mul(line, sharesAt(y - floor(y)))));
  }
}

function addWide(to: usize, from: usize, scale: f64): void {
  const scales = f64x2.splat(scale);
  v128.store(to, addProduct(v128.load(to), scales, v128.load(from)));
  v128.store(to, addProduct(v128.load(to, 16), scales, v128.load(from, 16)), 16);
  v128.store(to, addProduct(v128.load(to, 32), scales, v128.load(from, 32)), 32);
  v128.store(to, addProduct(v128.load(to, 48), scales, v128.load(from, 48)), 48);
}

/** `histogram` for a wide table and a wide v, over the `count` listed rows. */
export function wideHistogram(
  first: usize,
  second: usize,
  width: i32,
  rows: usize,
  count: i32,
  v: usize,
  table: usize,
): void {
  const line = WIDE_BYTES * <usize>width;
  for (let k = 0; k < count; k++, v += WIDE_BYTES) {
    const i = indexAt(rows, k);
    const x = load<f64>(at(first, i));
    const y = second === 0 ? 0 : load<f64>(at(second, i));
    const s = x - floor(x);
    const t = y - floor(y);
    const entry = table + WIDE_BYTES * <usize>(<i32>x * width + <i32>y);
    inline.always(addWide(entry, v, (1 - s) * (1 - t)));
    if (t > 0) inline.always(addWide(entry + WIDE_BYTES, v, (1 - s) * t));
    if (s === 0) continue;
    inline.always(addWide(entry + line, v, s * (1 - t)));
    if (t > 0) inline.always(addWide(entry + line + WIDE_BYTES, v, s * t));
  }
}

/** Sets the wide `out` to Σ f(a)·g(b)·(entry (a, b) of a wide table), for f and g given by their knots and values. */
export function wideSum(
  table: usize,
  width: i32,
  fKnots: usize,
  fValues: usize,
  fCount: i32,
  gKnots: usize,
  gValues: usize,
  gCount: i32,
  out: usize,
): void {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (let a = 0; a < fCount; a++) {
    const line = indexAt(fKnots, a) * width;
    const f = load<f64>(at(fValues, a));
    for (let b = 0; b < gCount; b++) {
      const entry = table + WIDE_BYTES * <usize>(line + indexAt(gKnots, b));
      const scale = f64x2.splat(f * load<f64>(at(gValues, b)));
      sum0 = addProduct(sum0, scale, v128.load(entry));
      sum1 = addProduct(sum1, scale, v128.load(entry, 16));
      sum2 = addProduct(sum2, scale, v128.load(entry, 32));
      sum3 = addProduct(sum3, scale, v128.load(entry, 48));
    }
  }
  v128.store(out, sum0);
  v128.store(out, sum1, 16);
  v128.store(out, sum2, 32);
  v128.store(out, sum3, 48);
}

/**
 * Lists the rows where any of eight columns, `stride` bytes apart, is not 0, and writes their weighted values side by
 * side into the wide `out`. Returns their number.
 */
export function widen(columns: usize, stride: usize, weights: usize, rows: i32, listed: usize, out: usize): i32 {
  let count = 0;
  for (let i = 0; i < rows; i++) {
    const weight = load<f64>(at(weights, i));
    let size: f64 = 0;
    for (let lane = 0; lane < 8; lane++) {
      const value = load<f64>(at(columns + stride * <usize>lane, i));
      store<f64>(at(out, 8 * count + lane), weight * value);
      size += abs(value);
    }
    store<i32>(at<i32>(listed, count), i);
    count += <i32>(size > 0);
  }
  return count;
}

/**
 * Sets `out` to the transpose of Bᵀ·T, for a table T with `width` numbers to a line and a sparse B of so many `columns`.
 * It may read three numbers past the table's end.
 */
export function sumLines(
  table: usize,
  width: i32,
  starts: usize,
  knots: usize,
  values: usize,
  columns: i32,
  out: usize,
): void {
  for (let j = 0; j < columns; j++) {
    const end = indexAt(starts, j + 1);
    for (let b = 0; b < width; b += 4) {
      let low = f64x2.splat(0);
      let high = low;
      for (let k = indexAt(starts, j); k < end; k++) {
        const entry = at(table, indexAt(knots, k) * width + b);
        const scale = v128.load64_splat(at(values, k));
        low = addProduct(low, scale, v128.load(entry));
        high = addProduct(high, scale, v128.load(entry, 16));
      }
      v128.store64_lane(at(out, b * columns + j), low, 0);
      if (b + 1 < width) v128.store64_lane(at(out, (b + 1) * columns + j), low, 1);
      if (b + 2 < width) v128.store64_lane(at(out, (b + 2) * columns + j), high, 0);
      if (b + 3 < width) v128.store64_lane(at(out, (b + 3) * columns + j), high, 1);
    }
  }
}
