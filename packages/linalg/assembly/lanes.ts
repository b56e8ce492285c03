// Addresses and strides are in bytes; lengths and counts are in numbers. T is f64, two to a vector, or f32, four to one.

export function at<T = f64>(start: usize, index: i32): usize {
  return start + <usize>index * sizeof<T>();
}

export function indexAt(indices: usize, k: i32): i32 {
  return load<i32>(at<i32>(indices, k));
}

/** sum + a·b in every lane. */
export function addProduct<T = f64>(sum: v128, a: v128, b: v128): v128 {
  return v128.add<T>(sum, v128.mul<T>(a, b));
}

/** Four f32 lanes added up into two f64 lanes. */
export function toPair<T>(lanes: v128): v128 {
  if (sizeof<T>() === 8) return lanes;
  return f64x2.promote_low_f32x4(f32x4.add(lanes, f64x2.shuffle(lanes, lanes, 1, 0)));
}

export function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function increase(address: usize, amount: f64): void {
  store<f64>(address, load<f64>(address) + amount);
}
