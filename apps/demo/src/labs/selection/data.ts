import { asMatrix, type Matrix, multiply } from "@shrinkfit/linalg";
import type { Random } from "@shrinkfit/validation";

/** Weights that are zero but for `size` of them, at random places, of either sign and of size 0.7 to 1.5. */
export function sparseTruth(random: Random, length: number, size: number): Float64Array {
  const truth = new Float64Array(length);
  for (const j of random.permutation(length).subarray(0, size)) {
    truth[j] = Math.sign(random.normal()) * (0.7 + 0.8 * random.uniform());
  }
  return truth;
}

interface Process {
  truth: Float64Array;
  /** Between each column and the one before it. */
  correlation: number;
  noise: number;
}

export function drawRows(
  random: Random,
  count: number,
  { truth, correlation, noise }: Process,
): { x: Matrix; y: Float64Array } {
  const fresh = Math.sqrt(1 - correlation ** 2);
  const errors: number[] = [];
  const rows = Array.from({ length: count }, () => {
    const row = truth.map(random.normal);
    for (let j = 1; j < row.length; j++) row[j] = correlation * row[j - 1] + fresh * row[j];
    errors.push(noise * random.normal());
    return row;
  });
  const x = asMatrix(rows);
  return { x, y: multiply(x, truth).map((value, i) => value + errors[i]) };
}
