import type { Solver } from "../outer/solver.js";
import type { Solution } from "../results.js";
import { toSolution } from "./solution.js";

/**
 * The relaxed fit (Meinshausen, 2007) for each blend: blend·(the penalized fit) + (1 − blend)·(an unpenalized refit of
 * the features that it keeps). Its evidence is the worse of the two fits'.
 */
export function relaxed(
  solver: Solver,
  penalized: Solution,
  values: Map<number, number>,
  blends: readonly number[],
  polish: boolean,
): Solution[] {
  const { set, newton } = solver;
  solver.confine(values);
  const start = set.values.slice(0, set.count);
  // Classes that the kept features separate have no finite refit, so only a gaussian one is taken to the last digit.
  solver.converged = newton.minimize(0, solver.accuracy(polish && solver.smooth.exact));
  solver.lambda = 0;
  const refit = set.values.slice(0, set.count);
  const { converged, kktViolation } = solver.evidence();
  solver.lambda = penalized.lambda;
  return blends.map((blend) => {
    if (blend === 1) return penalized;
    for (let a = 0; a < set.count; a++) set.values[a] = blend * start[a] + (1 - blend) * refit[a];
    solver.jump();
    return toSolution(solver, {
      converged: converged && penalized.converged,
      kktViolation: Math.max(kktViolation, penalized.kktViolation),
      dualityGap: undefined,
      loss: newton.loss,
      penalty: newton.penalty(penalized.lambda),
    });
  });
}
