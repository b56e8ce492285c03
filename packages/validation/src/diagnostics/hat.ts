// The hat matrix A·(AᵀA + C)⁻¹·Aᵀ says how the fitted values follow the targets. AᵀA is the loss's Hessian, C the penalty's.
import { type DenseMatrix, denseMatrix } from "@shrinkfit/linalg";
import { rowGram } from "@shrinkfit/linalg/internal";
import { denseProduct, scaleColumns } from "@shrinkfit/linalg/spectral";
import { inverse } from "../inverse.js";
import type { LossHessian } from "./loss-hessian.js";
import { hessianEntry, type PenaltyHessian } from "./penalty-hessian.js";

const MAX_ORDER = 2000;
const MAX_WORK = 2e11;
// Writing out an entry of A takes about as long as this many multiplications.
const WRITING = 200;
const MAX_NUMBERS = 5e7;
const DAMPING = 1e-10;
// The rows × rows form divides by C, so an unpenalized coordinate gets this share of the loss's curvature.
const NEARLY_FREE = 1e-9;

function byRows(height: number, size: number, { between }: PenaltyHessian): boolean {
  return size > height && !between;
}

/** About how many multiplications the hat matrix takes; Infinity if it is out of reach. */
export function hatWork(height: number, penalty: PenaltyHessian): number {
  const size = penalty.diagonal.length;
  const wide = byRows(height, size, penalty);
  const order = wide ? height : size;
  const work = height * size * (order + WRITING) + 4 * order ** 3;
  return order > MAX_ORDER || work > MAX_WORK || (wide && height * size > MAX_NUMBERS) ? Infinity : work;
}

/** The diagonal of I − (I + A·C⁻¹·Aᵀ)⁻¹. */
function wideDiagonal(root: DenseMatrix, { diagonal }: PenaltyHessian, threads: number): Float64Array {
  const { rows, values } = root;
  const scales = diagonal.map((curvature, a) => {
    let squares = 0;
    for (let at = a * rows; at < (a + 1) * rows; at++) squares += values[at] * values[at];
    return 1 / Math.sqrt(Math.max(curvature, NEARLY_FREE * squares) || 1);
  });
  const kernel = rowGram(scaleColumns(root, scales), { threads }).values;
  const rest = inverse(rows, (a, b) => kernel[a * rows + b] + Number(a === b));
  return Float64Array.from({ length: rows }, (_, i) => 1 - rest[i * rows + i]);
}

function inverseOfSum(loss: Float64Array, penalty: PenaltyHessian): Float64Array {
  const size = penalty.diagonal.length;
  return inverse(size, (a, b) => loss[a * size + b] + hessianEntry(penalty, a, b), DAMPING);
}

/** The trace, from AᵀA. */
export function traceFromMatrix(loss: Float64Array, penalty: PenaltyHessian): number {
  return inverseOfSum(loss, penalty).reduce((sum, value, at) => sum + value * loss[at], 0);
}

export function hatTrace(loss: LossHessian, penalty: PenaltyHessian, threads: number): number {
  return byRows(loss.height, loss.coordinates.length, penalty)
    ? wideDiagonal(loss.root(), penalty, threads).reduce((sum, value) => sum + value)
    : traceFromMatrix(loss.matrix(), penalty);
}

/** Each row's entry of the diagonal, summed over the classes. */
export function leverages(loss: LossHessian, penalty: PenaltyHessian, rows: number, threads: number): Float64Array {
  const size = loss.coordinates.length;
  const sums = new Float64Array(rows);
  if (byRows(loss.height, size, penalty)) {
    for (const [at, value] of wideDiagonal(loss.root(), penalty, threads).entries()) sums[at % rows] += value;
    return sums;
  }
  const middle = denseMatrix({ rows: size, columns: size, values: inverseOfSum(loss.matrix(), penalty) });
  for (const { first, root } of loss.chunks()) {
    const { values } = denseProduct(root, middle, threads);
    const count = (root.rows * rows) / loss.height;
    for (let at = 0; at < values.length; at += count)
      for (let i = 0; i < count; i++) sums[first + i] += values[at + i] * root.values[at + i];
  }
  return sums;
}
