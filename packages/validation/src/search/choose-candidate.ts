import { checkChoice } from "../check.js";

/** The best mean, or the simplest model within one standard error of it. */
export type Rule = "min" | "1se";

export function checkRule(rule: Rule = "min"): Rule {
  return checkChoice(rule, "rule", ["min", "1se"]);
}

export interface CandidateCurve {
  mean: ArrayLike<number>;
  standardError: ArrayLike<number>;
  indexMin: number;
  /** Larger is simpler. Without them, earlier is simpler. */
  lambdas?: ArrayLike<number>;
}

/** Chooses a curve, and a point on it. They must be listed from the simplest on, and a tie goes to the simpler. */
export function chooseCandidate(
  curves: readonly CandidateCurve[],
  { rule, higherIsBetter = false }: { rule?: Rule; higherIsBetter?: boolean } = {},
): { candidate: number; index: number } {
  const sign = higherIsBetter ? -1 : 1;
  const errorOf = ({ mean, indexMin }: CandidateCurve): number => sign * mean[indexMin];
  const best = curves.reduce((a, b) => (errorOf(b) < errorOf(a) ? b : a));
  if (checkRule(rule) === "min") return { candidate: curves.indexOf(best), index: best.indexMin };
  const limit = errorOf(best) + best.standardError[best.indexMin];
  const candidate = curves.findIndex((curve) => errorOf(curve) <= limit);
  const { mean, lambdas } = curves[candidate];
  const within = Array.from(mean, (_, index) => index).filter((index) => sign * mean[index] <= limit);
  return { candidate, index: within.reduce((a, b) => (lambdas && lambdas[b] > lambdas[a] ? b : a)) };
}
