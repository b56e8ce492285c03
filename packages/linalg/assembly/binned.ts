// An axis holds, for each row, how far it lies towards the next knot (f64), and then for each row its knot (i32). A row
// counts for the knots around it, two on one axis and four on two, by straight interpolation. A table has an entry for
// each knot, or for each pair of knots with `width` of them to a line, and a spare line at its end. `second` is 0 for one axis.
import { addProduct, at, increase, indexAt } from "./lanes";

// Wide tables have eight numbers in each entry, and so serve eight vectors in one pass over the rows.
const WIDE_BYTES: usize = 64;

/** Adds each row's v to the entries around it. */
export function histogram(first: usize, second: usize, width: i32, rows: i32, v: usize, table: usize): void {
  const firstKnots = at(first, rows);
  const secondKnots = at(second, rows);
  if (second === 0) {
    for (let i = 0; i < rows; i++) {
      const entry = at(table, indexAt(firstKnots, i));
      const value = load<f64>(at(v, i));
      const far = value * load<f64>(at(first, i));
      increase(entry, value - far);
      increase(entry + 8, far);
    }
    return;
  }
  const line = at(0, width);
  for (let i = 0; i < rows; i++) {
    const entry = at(table, indexAt(firstKnots, i) * width + indexAt(secondKnots, i));
    const shares = addProduct(f64x2(1, 0), f64x2(-1, 1), v128.load64_splat(at(second, i)));
    const both = f64x2.mul(shares, v128.load64_splat(at(v, i)));
    const far = f64x2.mul(both, v128.load64_splat(at(first, i)));
    v128.store(entry, f64x2.add(v128.load(entry), f64x2.sub(both, far)));
    v128.store(entry + line, f64x2.add(v128.load(entry + line), far));
  }
}

/** Adds the table's value at each row to `out`. */
export function lookUp(first: usize, second: usize, width: i32, rows: i32, table: usize, out: usize): void {
  const firstKnots = at(first, rows);
  const secondKnots = at(second, rows);
  if (second === 0) {
    for (let i = 0; i < rows; i++) {
      const entry = at(table, indexAt(firstKnots, i));
      const near = load<f64>(entry);
      increase(at(out, i), near + load<f64>(at(first, i)) * (load<f64>(entry, 8) - near));
    }
    return;
  }
  const line = at(0, width);
  for (let i = 0; i < rows; i++) {
    const entry = at(table, indexAt(firstKnots, i) * width + indexAt(secondKnots, i));
    const near = v128.load(entry);
    const ends = addProduct(near, v128.load64_splat(at(first, i)), f64x2.sub(v128.load(entry + line), near));
    const low = f64x2.extract_lane(ends, 0);
    const high = f64x2.extract_lane(f64x2.shuffle(ends, ends, 1, 1), 0);
    increase(at(out, i), low + load<f64>(at(second, i)) * (high - low));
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
  rows: i32,
  listed: usize,
  count: i32,
  v: usize,
  table: usize,
): void {
  const line = WIDE_BYTES * <usize>width;
  for (let k = 0; k < count; k++, v += WIDE_BYTES) {
    const i = indexAt(listed, k);
    const s = load<f64>(at(first, i));
    const t = second === 0 ? 0 : load<f64>(at(second, i));
    const knot = indexAt(at(first, rows), i) * width + (second === 0 ? 0 : indexAt(at(second, rows), i));
    const entry = table + WIDE_BYTES * <usize>knot;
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
