import type { Solver } from "../outer/solver.js";
import { unshift } from "../problem/user-units.js";
import type { Evidence, Solution } from "../results.js";

/** A point of the working set, by default the present one, in the user's units. */
export function toSolution(solver: Solver, evidence: Evidence, point: ArrayLike<number> = solver.set.values): Solution {
  const { set, terms, smooth, lambda } = solver;
  const { features, classes, width, bases, levelFree, means } = smooth.scaling;
  const { members, positions, count } = set;
  const first = terms.intercepts;
  const intercepts = bases.map((base, k) => (first > 0 && !levelFree ? base + point[k] : base));
  let found = 0;
  for (let a = first; a < count; a++) if (point[a] !== 0) found++;
  const indices = solver.slab.integers(found);
  const values = solver.slab.numbers(found);
  // Reading the positions in order is quicker than sorting, unless the working set is a small part of them.
  const scan = terms.size < 16 * count;
  for (let at = 0, m = 0; m < found; at++) {
    const a = scan ? positions[at] : at;
    if (a >= first && point[a] !== 0) indices[m++] = members[a];
  }
  if (!scan) indices.sort();
  for (let m = 0; m < found; m++) {
    const coordinate = indices[m];
    const k = classes === 1 ? 0 : Math.floor(coordinate / width);
    const j = coordinate - k * width;
    values[m] = terms.coefficient(coordinate, point[positions[coordinate]]);
    indices[m] = k * features + j;
  }
  unshift({ intercepts, indices, values }, levelFree ? { ...smooth.scaling, shifts: means } : smooth.scaling);
  return {
    lambda,
    intercepts,
    indices,
    values,
    converged: evidence.converged,
    kktViolation: evidence.kktViolation,
    dualityGap: evidence.dualityGap,
    loss: evidence.loss,
    penalty: evidence.penalty,
  };
}

/** The best point that the solver knows of, with no evidence but whether it converged. */
export function toUnprovenSolution(solver: Solver): Solution {
  const converged = solver.converged && Number.isFinite(solver.loss);
  const evidence = {
    converged,
    kktViolation: Number.NaN,
    dualityGap: undefined,
    loss: Number.NaN,
    penalty: Number.NaN,
  };
  return toSolution(solver, evidence, solver.valuesAhead());
}
