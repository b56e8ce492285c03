// Addresses and strides are in bytes; lengths and counts are in numbers.

export function at(start: usize, index: i32): usize {
  return start + ((<usize>index) << 3);
}

export function indexAt(indices: usize, k: i32): i32 {
  return load<i32>(indices + ((<usize>k) << 2));
}

/** sum + a·b in both lanes. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

export function total(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

/** The last number of an odd-sized vector, with 0 in the other lane. */
export function loadLast(address: usize): v128 {
  return v128.load64_zero(address);
}

export function increase(address: usize, amount: f64): void {
  store<f64>(address, load<f64>(address) + amount);
}
