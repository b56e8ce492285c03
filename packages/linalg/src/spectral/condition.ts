import { checkNumber, failure, show } from "@shrinkfit/core";
import { asMatrix, type MatrixInput, stored, toDense } from "../convert.js";
import { checkFinite } from "../finite.js";
import { minimumNormSolution } from "../least-squares.js";
import { asNumbers, denseMatrix, type Matrix } from "../matrix.js";
import { checkedMatrix } from "./ml-matrix.js";
import { type SingularDecomposition, singularDecomposition } from "./singular.js";

export interface ConditionNumbers {
  one: number;
  two: number;
  infinity: number;
}

/** The largest absolute sum of a column (the 1-norm) and of a row (the ∞-norm). */
function absoluteSums(input: Matrix): Omit<ConditionNumbers, "two"> {
  const x = stored(input);
  const { values, rows } = x;
  const rowSums = new Float64Array(rows);
  let one = 0;
  for (let j = 0; j < x.columns; j++) {
    const [start, end] = x.kind === "dense" ? [j * rows, (j + 1) * rows] : [x.columnStarts[j], x.columnStarts[j + 1]];
    let sum = 0;
    for (let k = start; k < end; k++) {
      sum += Math.abs(values[k]);
      rowSums[x.kind === "dense" ? k - start : x.rowIndices[k]] += Math.abs(values[k]);
    }
    one = Math.max(one, sum);
  }
  return { one, infinity: rowSums.reduce((most, sum) => Math.max(most, sum)) };
}

function spread({ values, rank }: SingularDecomposition): number {
  return rank < values.length ? Infinity : values[0] / values[rank - 1];
}

/** ‖X‖·‖X⁺‖ in all three norms, from X's decomposition. */
export function conditionNumbers(x: Matrix, decomposition: SingularDecomposition): ConditionNumbers {
  const two = spread(decomposition);
  if (two === Infinity) return { one: two, two, infinity: two };
  const [forward, backward] = [absoluteSums(x), absoluteSums(decomposition.longInverse())];
  const [one, infinity] = x.columns > x.rows ? [backward.one, backward.infinity] : [backward.infinity, backward.one];
  return { one: forward.one * one, two, infinity: forward.infinity * infinity };
}

/** ‖X‖·‖X⁺‖, where X⁺ is the inverse or pseudo-inverse. Infinity if X does not have full rank. */
export function conditionNumber(input: MatrixInput, norm: number = 2): number {
  if (![1, 2, Infinity].includes(norm))
    throw failure("bad-matrix", `norm must be 1, 2 or Infinity, but it is ${show(norm)}`, RangeError);
  const x = asMatrix(input, "the matrix");
  const decomposition = singularDecomposition(x);
  return norm === 2 ? spread(decomposition) : conditionNumbers(x, decomposition)[norm === 1 ? "one" : "infinity"];
}

/** The v with A·v = b; failing that, the shortest v that comes closest. */
export function solve(input: MatrixInput, b: ArrayLike<number>): Float64Array {
  const { rows, columns, values } = toDense(checkedMatrix(input));
  if (b.length !== rows)
    throw failure("bad-matrix", `the matrix has ${rows} rows, but b has ${b.length} values`, RangeError);
  const augmented = denseMatrix({ rows, columns: columns + 1, values: new Float64Array(values.length + rows) });
  augmented.values.set(values);
  augmented.values.set(asNumbers(b, "b"), values.length);
  checkFinite(augmented, "b");
  return minimumNormSolution(augmented);
}

export interface Perturbation {
  condition: number;
  /** ‖δA‖/‖A‖ */
  matrixChange?: number;
  /** ‖δb‖/‖b‖ */
  targetChange?: number;
}

/**
 * The most that the solution of a square system A·v = b can move, as ‖δv‖/‖v‖: κ·(a + b)/(1 − κ·a), where a and b are
 * the relative changes. Infinity when the change could make A singular.
 */
export function perturbationBound({ condition, matrixChange = 0, targetChange = 0 }: Perturbation): number {
  for (const [name, change] of Object.entries({ matrixChange, targetChange })) {
    checkNumber(name, change, "of at least 0", (value) => value >= 0);
  }
  return condition * matrixChange < 1
    ? (condition * (matrixChange + targetChange)) / (1 - condition * matrixChange)
    : Infinity;
}
