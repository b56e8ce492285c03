// Column j of a dense matrix starts at x + j·stride. Four columns go through each loop, to share its other operand.
import { addProduct, at, increase, indexAt, total } from "./lanes";
import { blend, dot } from "./vector";

function columnAt(x: usize, stride: usize, columns: usize, k: i32): usize {
  return x + stride * <usize>indexAt(columns, k);
}

/** out[j] = xⱼ·v for each listed column j. */
export function dotColumns(x: usize, stride: usize, rows: i32, columns: usize, count: i32, v: usize, out: usize): void {
  const paired: usize = (<usize>(rows & ~1)) << 3;
  let k = 0;
  for (; k + 4 <= count; k += 4) {
    const a = columnAt(x, stride, columns, k);
    const b = columnAt(x, stride, columns, k + 1);
    const c = columnAt(x, stride, columns, k + 2);
    const d = columnAt(x, stride, columns, k + 3);
    let sumA = f64x2.splat(0);
    let sumB = sumA;
    let sumC = sumA;
    let sumD = sumA;
    for (let i: usize = 0; i < paired; i += 16) {
      const pair = v128.load(v + i);
      sumA = addProduct(sumA, v128.load(a + i), pair);
      sumB = addProduct(sumB, v128.load(b + i), pair);
      sumC = addProduct(sumC, v128.load(c + i), pair);
      sumD = addProduct(sumD, v128.load(d + i), pair);
    }
    const odd = rows & 1;
    const last = load<f64>(v + paired);
    store<f64>(at(out, indexAt(columns, k)), total(sumA) + (odd ? load<f64>(a + paired) * last : 0));
    store<f64>(at(out, indexAt(columns, k + 1)), total(sumB) + (odd ? load<f64>(b + paired) * last : 0));
    store<f64>(at(out, indexAt(columns, k + 2)), total(sumC) + (odd ? load<f64>(c + paired) * last : 0));
    store<f64>(at(out, indexAt(columns, k + 3)), total(sumD) + (odd ? load<f64>(d + paired) * last : 0));
  }
  for (; k < count; k++) store<f64>(at(out, indexAt(columns, k)), dot(columnAt(x, stride, columns, k), v, rows));
}

/** out += Σ scales[k]·(the k-th listed column). */
export function addColumns(
  x: usize,
  stride: usize,
  rows: i32,
  columns: usize,
  count: i32,
  scales: usize,
  out: usize,
): void {
  const paired: usize = (<usize>(rows & ~1)) << 3;
  let k = 0;
  for (; k + 4 <= count; k += 4) {
    const a = columnAt(x, stride, columns, k);
    const b = columnAt(x, stride, columns, k + 1);
    const c = columnAt(x, stride, columns, k + 2);
    const d = columnAt(x, stride, columns, k + 3);
    const scaleA = v128.load64_splat(at(scales, k));
    const scaleB = v128.load64_splat(at(scales, k + 1));
    const scaleC = v128.load64_splat(at(scales, k + 2));
    const scaleD = v128.load64_splat(at(scales, k + 3));
    for (let i: usize = 0; i < paired; i += 16) {
      const first = addProduct(f64x2.mul(scaleA, v128.load(a + i)), scaleB, v128.load(b + i));
      const second = addProduct(f64x2.mul(scaleC, v128.load(c + i)), scaleD, v128.load(d + i));
      v128.store(out + i, f64x2.add(v128.load(out + i), f64x2.add(first, second)));
    }
    if (rows & 1) {
      for (let m = k; m < k + 4; m++) {
        increase(out + paired, load<f64>(at(scales, m)) * load<f64>(columnAt(x, stride, columns, m) + paired));
      }
    }
  }
  for (; k < count; k++) blend(out, 1, columnAt(x, stride, columns, k), load<f64>(at(scales, k)), rows);
}
