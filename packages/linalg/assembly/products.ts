import { addProduct, at, increase, toPair } from "./lanes";

/**
 * out[i][j] += sign·(aᵢ·bⱼ), for columns of whole vectors that lie `stride` apart. A tile of 2 × 4 products stays in
 * registers. Tiles wholly beyond j = i + `reach` are skipped, which halves the work on a symmetric result.
 */
export function addProducts<T>(
  a: usize,
  aCount: i32,
  b: usize,
  bCount: i32,
  stride: usize,
  length: i32,
  sign: f64,
  reach: i32,
  out: usize,
  outStride: usize,
): void {
  const bytes = at<T>(0, length);
  for (let j = 0; j < bCount && length > 0; j += 4) {
    // A tile that hangs over the edge repeats its last column, and stores only what is inside.
    const width = bCount - j;
    const b0 = b + stride * <usize>j;
    const b1 = width > 1 ? b0 + stride : b0;
    const b2 = width > 2 ? b1 + stride : b1;
    const b3 = width > 3 ? b2 + stride : b2;
    for (let i = max(j - reach, 0); i < aCount; i += 2) {
      const a0 = a + stride * <usize>i;
      const a1 = i + 1 < aCount ? a0 + stride : a0;
      let s00 = f64x2.splat(0);
      let s01 = s00;
      let s02 = s00;
      let s03 = s00;
      let s10 = s00;
      let s11 = s00;
      let s12 = s00;
      let s13 = s00;
      // With its test at the top, V8 unrolls this loop and runs out of registers.
      let k: usize = 0;
      do {
        const upper = v128.load(a0 + k);
        const lower = v128.load(a1 + k);
        let lanes = v128.load(b0 + k);
        s00 = addProduct<T>(s00, upper, lanes);
        s10 = addProduct<T>(s10, lower, lanes);
        lanes = v128.load(b1 + k);
        s01 = addProduct<T>(s01, upper, lanes);
        s11 = addProduct<T>(s11, lower, lanes);
        lanes = v128.load(b2 + k);
        s02 = addProduct<T>(s02, upper, lanes);
        s12 = addProduct<T>(s12, lower, lanes);
        lanes = v128.load(b3 + k);
        s03 = addProduct<T>(s03, upper, lanes);
        s13 = addProduct<T>(s13, lower, lanes);
        k += 16;
      } while (k < bytes);
      const row = at(out + outStride * <usize>i, j);
      const below = i + 1 < aCount ? width : 0;
      inline.always(addTotals<T>(row, width, sign, s00, s01));
      inline.always(addTotals<T>(row + 16, width - 2, sign, s02, s03));
      inline.always(addTotals<T>(row + outStride, below, sign, s10, s11));
      inline.always(addTotals<T>(row + outStride + 16, below - 2, sign, s12, s13));
    }
  }
}

/** Adds sign·(the sum of each vector's lanes) to two neighbours, or only to the first. */
function addTotals<T>(place: usize, room: i32, sign: f64, first: v128, second: v128): void {
  const a = toPair<T>(first);
  const b = toPair<T>(second);
  const totals = f64x2.add(f64x2.shuffle(a, b, 0, 2), f64x2.shuffle(a, b, 1, 3));
  if (room > 1) v128.store(place, addProduct(v128.load(place), f64x2.splat(sign), totals));
  else if (room > 0) increase(place, sign * f64x2.extract_lane(totals, 0));
}

/** Copies the rows from `from` on of a lower triangle into the upper one. */
export function mirror(matrix: usize, stride: usize, from: i32, count: i32): void {
  for (let first = from; first < count; first += 8) {
    const last = min(first + 8, count);
    for (let j = 0; j < last; j++) {
      const target = matrix + stride * <usize>j;
      for (let i = max(first, j + 1); i < last; i++)
        store<f64>(at(target, i), load<f64>(at(matrix + stride * <usize>i, j)));
    }
  }
}
