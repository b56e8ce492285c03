// A sparse column is a run of packets, from `start` up to `end`. Each holds four values of type V and then their four
// rows, of type R. There is at least one, and the last is filled up with zeros.
import { addProduct, at, increase, total } from "./lanes";

export function packetBytes<V, R>(): usize {
  return 4 * (sizeof<V>() + sizeof<R>());
}

/** Values k and k + 1 of a packet. */
function valuesAt<V>(packet: usize, k: i32): v128 {
  if (sizeof<V>() === 8) return v128.load(at(packet, k));
  return f64x2.promote_low_f32x4(v128.load64_zero(at<f32>(packet, k)));
}

/** The address of v at the row of entry k. */
function place<V, R>(v: usize, packet: usize, k: i32): usize {
  return at(v, <i32>load<R>(at<R>(packet, k), 4 * sizeof<V>()));
}

/** v at the rows of entries k and k + 1. */
function gather<V, R>(v: usize, packet: usize, k: i32): v128 {
  return v128.load64_lane(place<V, R>(v, packet, k + 1), v128.load64_zero(place<V, R>(v, packet, k)), 1);
}

/** x·v */
export function dot<V, R>(start: usize, end: usize, v: usize): f64 {
  let first = f64x2.splat(0);
  let second = first;
  let packet = start;
  do {
    first = addProduct(first, valuesAt<V>(packet, 0), gather<V, R>(v, packet, 0));
    second = addProduct(second, valuesAt<V>(packet, 2), gather<V, R>(v, packet, 2));
    packet += packetBytes<V, R>();
  } while (packet < end);
  return total(f64x2.add(first, second));
}

/** Σ wᵢ·xᵢ in the first lane. In the second Σ wᵢ·xᵢ·vᵢ, or Σ wᵢ·xᵢ² when `v` is absent (0). */
export function weightedSums<V, R>(start: usize, end: usize, v: usize, weights: usize): v128 {
  let sums = f64x2.splat(0);
  let products = sums;
  let packet = start;
  do {
    for (let k = 0; k < 4; k += 2) {
      const pair = valuesAt<V>(packet, k);
      const weighted = f64x2.mul(pair, gather<V, R>(weights, packet, k));
      sums = f64x2.add(sums, weighted);
      products = addProduct(products, weighted, v ? gather<V, R>(v, packet, k) : pair);
    }
    packet += packetBytes<V, R>();
  } while (packet < end);
  return f64x2(total(sums), total(products));
}

/** vᵢ += scale·wᵢ·xᵢ, where `weights` may be absent (0). */
export function add<V, R>(start: usize, end: usize, scale: f64, v: usize, weights: usize): void {
  let packet = start;
  do {
    let first = f64x2.mul(f64x2.splat(scale), valuesAt<V>(packet, 0));
    let second = f64x2.mul(f64x2.splat(scale), valuesAt<V>(packet, 2));
    const a = place<V, R>(0, packet, 0);
    const b = place<V, R>(0, packet, 1);
    const c = place<V, R>(0, packet, 2);
    const d = place<V, R>(0, packet, 3);
    if (weights) {
      first = f64x2.mul(first, gather<V, R>(weights, packet, 0));
      second = f64x2.mul(second, gather<V, R>(weights, packet, 2));
    }
    increase(v + a, f64x2.extract_lane(first, 0));
    increase(v + b, f64x2.extract_lane(first, 1));
    increase(v + c, f64x2.extract_lane(second, 0));
    increase(v + d, f64x2.extract_lane(second, 1));
    packet += packetBytes<V, R>();
  } while (packet < end);
}
