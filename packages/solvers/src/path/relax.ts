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
  solver.confine(values);
  const start = solver.set.point();
  // Classes that the kept features separate have no finite refit, so only a gaussian one is taken to the last digit.
  solver.refit(solver.accuracy(polish && solver.smooth.exact));
  const refit = solver.set.point();
  const { converged, kktViolation } = solver.evidence();
  return blends.map((blend) => {
    if (blend === 1) return penalized;
    solver.moveTo(start.map((value, a) => blend * value + (1 - blend) * refit[a]));
    solver.accept(penalized.lambda, converged);
    return toSolution(solver, {
      converged: converged && penalized.converged,
      kktViolation: Math.max(kktViolation, penalized.kktViolation),
      dualityGap: undefined,
      loss: solver.loss,
      penalty: solver.penalty(penalized.lambda),
    });
  });
}
