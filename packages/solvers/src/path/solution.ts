import type { Solver } from "../outer/solver.js";
import type { Evidence, Solution } from "../results.js";

/** A point of the working set, by default the present one, in the user's units. */
export function toSolution(
  { set, terms, smooth, lambda }: Solver,
  evidence: Evidence,
  point: Float64Array = set.values,
): Solution {
  const { features, classes, width, shifts, base } = smooth.scaling;
  const { members, positions, count } = set;
  const intercepts: number[] = new Array(classes).fill(base);
  const chosen = new Int32Array(count);
  let found = 0;
  // Reading the positions in order is quicker than sorting, unless the working set is a small part of them.
  const scan = terms.size < 16 * count;
  for (let at = 0, end = scan ? terms.size : count; at < end; at++) {
    const a = scan ? positions[at] : at;
    if (a >= 0 && point[a] !== 0) chosen[found++] = members[a];
  }
  if (!scan) chosen.subarray(0, found).sort();
  const values = new Float64Array(found);
  let kept = 0;
  for (let m = 0; m < found; m++) {
    const coordinate = chosen[m];
    const k = classes === 1 ? 0 : Math.floor(coordinate / width);
    const j = coordinate - k * width;
    const value = point[positions[coordinate]];
    if (j === features) intercepts[k] += value;
    else {
      values[kept] = terms.coefficient(coordinate, value);
      intercepts[k] -= shifts[j] * values[kept];
      chosen[kept++] = k * features + j;
    }
  }
  const level = classes > 1 ? intercepts.reduce((sum, intercept) => sum + intercept) / classes : 0;
  return {
    lambda,
    intercepts: intercepts.map((intercept) => intercept - level),
    indices: chosen.subarray(0, kept),
    values: values.subarray(0, kept),
    converged: evidence.converged,
    kktViolation: evidence.kktViolation,
    dualityGap: evidence.dualityGap,
    loss: evidence.loss,
    penalty: evidence.penalty,
  };
}

/** The best point that the solver knows of, with no evidence but whether it converged. */
export function toBareSolution(solver: Solver): Solution {
  const { newton } = solver;
  const converged = solver.converged && Number.isFinite(newton.loss);
  const evidence = {
    converged,
    kktViolation: Number.NaN,
    dualityGap: undefined,
    loss: Number.NaN,
    penalty: Number.NaN,
  };
  return toSolution(solver, evidence, newton.valuesAhead());
}
