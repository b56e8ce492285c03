// Column j of a sparse matrix is the packets from address spans[2j] up to spans[2j + 1]. Their size in bytes tells
// their types.
import { at, indexAt } from "./lanes";
import { add, dot, packetBytes, weightedSums } from "./packets";

/** xⱼ·v */
export function sparseDot(size: usize, spans: usize, j: i32, v: usize): f64 {
  const start = load<usize>(at(spans, j));
  const end = load<usize>(at(spans, j), 4);
  if (size === packetBytes<f32, u16>()) return inline.always(dot<f32, u16>(start, end, v));
  if (size === packetBytes<f32, u32>()) return inline.always(dot<f32, u32>(start, end, v));
  if (size === packetBytes<f64, u16>()) return inline.always(dot<f64, u16>(start, end, v));
  return inline.always(dot<f64, u32>(start, end, v));
}

function sumsOf(size: usize, spans: usize, j: i32, v: usize, weights: usize): v128 {
  const start = load<usize>(at(spans, j));
  const end = load<usize>(at(spans, j), 4);
  if (size === packetBytes<f32, u16>()) return weightedSums<f32, u16>(start, end, v, weights);
  if (size === packetBytes<f32, u32>()) return weightedSums<f32, u32>(start, end, v, weights);
  if (size === packetBytes<f64, u16>()) return weightedSums<f64, u16>(start, end, v, weights);
  return weightedSums<f64, u32>(start, end, v, weights);
}

/** Σ wᵢ·xᵢⱼ·vᵢ */
export function sparseWeightedDot(size: usize, spans: usize, j: i32, v: usize, weights: usize): f64 {
  return f64x2.extract_lane(sumsOf(size, spans, j, v, weights), 1);
}

/** vᵢ += scale·wᵢ·xᵢⱼ, where `weights` may be absent (0). */
export function sparseAdd(size: usize, spans: usize, j: i32, scale: f64, v: usize, weights: usize): void {
  const start = load<usize>(at(spans, j));
  const end = load<usize>(at(spans, j), 4);
  if (size === packetBytes<f32, u16>()) inline.always(add<f32, u16>(start, end, scale, v, weights));
  else if (size === packetBytes<f32, u32>()) inline.always(add<f32, u32>(start, end, scale, v, weights));
  else if (size === packetBytes<f64, u16>()) inline.always(add<f64, u16>(start, end, scale, v, weights));
  else inline.always(add<f64, u32>(start, end, scale, v, weights));
}

/** out[j] = xⱼ·v for each listed column j. */
export function sparseDotColumns(size: usize, spans: usize, columns: usize, count: i32, v: usize, out: usize): void {
  for (let k = 0; k < count; k++) {
    const j = indexAt(columns, k);
    store<f64>(at(out, j), inline.always(sparseDot(size, spans, j, v)));
  }
}

/** sums[j] = Σ wᵢ·xᵢⱼ and squares[j] = Σ wᵢ·xᵢⱼ² for each listed column j. */
export function sparseMeasureColumns(
  size: usize,
  spans: usize,
  columns: usize,
  count: i32,
  weights: usize,
  sums: usize,
  squares: usize,
): void {
  for (let k = 0; k < count; k++) {
    const j = indexAt(columns, k);
    const both = sumsOf(size, spans, j, 0, weights);
    v128.store64_lane(at(sums, j), both, 0);
    v128.store64_lane(at(squares, j), both, 1);
  }
}

/** out += Σ scales[k]·(the k-th listed column). */
export function sparseAddColumns(
  size: usize,
  spans: usize,
  columns: usize,
  count: i32,
  scales: usize,
  out: usize,
): void {
  for (let k = 0; k < count; k++)
    inline.always(sparseAdd(size, spans, indexAt(columns, k), load<f64>(at(scales, k)), out, 0));
}
