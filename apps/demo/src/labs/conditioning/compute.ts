import { asMatrix, multiply } from "@shrinkfit/linalg";
import type { Point } from "@shrinkfit/plots";
import { ridge } from "@shrinkfit/regularizers";
import { type Fit, fit } from "@shrinkfit/solvers";
import { conditioning } from "@shrinkfit/validation/diagnostics";
import { bowl } from "../common/bowl.js";
import { type Bowl, point } from "../common/geometry.js";
import type { Settings } from "./controls.js";
import { type Descent, descend } from "./descent.js";

const TRUTH = { x: 2, y: 1 };

/** a·w₁ + b·w₂ = c */
export type Equation = [a: number, b: number, c: number];

export interface ConditioningResult {
  settings: Settings;
  equations: { first: Equation; second: Equation; nudged: Equation };
  /** The solution before and after the nudge. */
  before: Point;
  after: Point;
  truth: Point;
  condition: number;
  gramCondition: number;
  penalizedGramCondition: number;
  valley: Bowl;
  descent: Descent;
}

export function computeConditioning(settings: Settings): ConditioningResult {
  const { gap, nudge, lambda, sample } = settings;
  const x = asMatrix([
    [1, 2],
    [2, 4 - gap],
  ]);
  const exact = multiply(x, [TRUTH.x, TRUTH.y]);
  const y = [exact[0], exact[1] + nudge];
  const options = { penalty: ridge(), lambda, intercept: false, standardize: false };
  const minimum = fit(x, y, options) as Fit;
  const { condition, gram, strongConvexity, smoothness } = conditioning(x, y, minimum, options);
  const after = point(minimum.coefficients);
  return {
    settings,
    equations: { first: [1, 2, exact[0]], second: [2, 4 - gap, exact[1]], nudged: [2, 4 - gap, y[1]] },
    before: point((fit(x, exact, options) as Fit).coefficients),
    after,
    truth: TRUTH,
    condition: condition.two,
    gramCondition: gram.before,
    penalizedGramCondition: gram.after,
    valley: bowl(x, after, lambda),
    descent: descend({ x, y, options, minimum, strongConvexity, smoothness }, TRUTH, sample),
  };
}
