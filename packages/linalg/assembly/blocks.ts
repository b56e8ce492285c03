// WebAssembly exports no generic function, so each block kernel gets one entry that picks its precision.
import * as columns from "./columns";
import * as products from "./products";

export function dotColumns(
  single: bool,
  x: usize,
  stride: usize,
  rows: i32,
  listed: usize,
  count: i32,
  v: usize,
  out: usize,
): void {
  if (single) columns.dotColumns<f32>(x, stride, rows, listed, count, v, out);
  else columns.dotColumns<f64>(x, stride, rows, listed, count, v, out);
}

export function addColumns(
  single: bool,
  x: usize,
  stride: usize,
  rows: i32,
  listed: usize,
  count: i32,
  scales: usize,
  out: usize,
): void {
  if (single) columns.addColumns<f32>(x, stride, rows, listed, count, scales, out);
  else columns.addColumns<f64>(x, stride, rows, listed, count, scales, out);
}

export function addProducts(
  single: bool,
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
  if (single) products.addProducts<f32>(a, aCount, b, bCount, stride, length, sign, reach, out, outStride);
  else products.addProducts<f64>(a, aCount, b, bCount, stride, length, sign, reach, out, outStride);
}
