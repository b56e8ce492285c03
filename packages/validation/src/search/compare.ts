import type { PathRequest, Settings } from "@shrinkfit/solvers/internal";
import { type CandidateCurve, checkRule, chooseCandidate, type Rule } from "./choose-candidate.js";

type Report = (progress: { done: number; total: number }) => unknown;

export interface Comparison<Curve> {
  /** One for each candidate. */
  curves: Curve[];
  /** The place of the chosen candidate, and that of λ on its curve. */
  candidate: number;
  index: number;
}

/** Every search: assesses the candidates, which are listed from the simplest on, and picks one point by the rule. */
export async function compareCandidates<Candidate, Curve extends CandidateCurve>(
  candidates: readonly Candidate[],
  assess: (candidate: Candidate, report: Report, earlier: readonly Curve[]) => Promise<Curve>,
  { rule, higherIsBetter, onProgress }: { rule?: Rule; higherIsBetter: boolean; onProgress?: Report },
): Promise<Comparison<Curve>> {
  checkRule(rule);
  const curves: Curve[] = [];
  for (const [at, candidate] of candidates.entries()) {
    const report: Report = ({ done, total }) =>
      onProgress?.({ done: at * total + done, total: candidates.length * total });
    curves.push(await assess(candidate, report, curves));
  }
  return { curves, ...chooseCandidate(curves, { rule, higherIsBetter }) };
}

/**
 * What to ask of the solver for the fit that is reported, which is the last of its path. A concave penalty has many
 * minima, and the one that was assessed is at the end of the same walk down the `grid`.
 */
export function finalRequest(
  { penalty }: Pick<Settings, "penalty">,
  {
    lambda = 0,
    budget,
    relax = 1,
    grid = [],
  }: { lambda?: number; budget?: number; relax?: number; grid?: readonly number[] },
): PathRequest {
  const way = penalty.concavity ? grid.filter((earlier) => earlier > lambda) : [];
  const strength = budget === undefined ? { lambdas: [...way, lambda] } : { budget };
  return { ...strength, blends: [relax], polish: true };
}
