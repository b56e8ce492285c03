import { asMatrix, multiply, multiplyTransposed } from "@shrinkfit/linalg";
import type { Explanation } from "@shrinkfit/model";
import type { Point } from "@shrinkfit/plots";
import { lasso, ridge } from "@shrinkfit/regularizers";
import { type Fit, fit, ista } from "@shrinkfit/solvers";
import { bowl } from "../common/bowl.js";
import { type Bowl, evenly, point } from "../common/geometry.js";
import { rememberLast } from "../common/remember.js";
import { controls, type Settings, SINKING_STEPS } from "./controls.js";

const PLAIN = { intercept: false, standardize: false } as const;
const BUDGETS = evenly(controls.budget.stops[0], 4, 21);

/** Four rows whose two columns have mean 0, variance 1 and exactly the given correlation. */
const prepare = rememberLast(({ correlation, w1, w2, norm }: Omit<Settings, "budget">) => {
  const rest = Math.sqrt(1 - correlation ** 2);
  const x = asMatrix([1, -1].flatMap((a) => [1, -1].map((b) => [a, correlation * a + rest * b])));
  const y = multiply(x, [w1, w2]);
  const options = { ...PLAIN, penalty: norm === "l1" ? lasso() : ridge() };
  const prices = BUDGETS.map((budget) => ({ x: budget, y: fit(x, y, { ...options, budget }).lambda }));
  return { x, y, options, prices };
});

/** A weight that starts at 1, on a feature so weak that only the penalty moves it. */
function sink(lambda: number): Record<"l1" | "l2", Point[]> {
  const [x, y] = [
    [[0.01], [-0.01]],
    [0, 0],
  ];
  const options = {
    ...PLAIN,
    lambda,
    start: { coefficients: Float64Array.of(1) },
    step: 0.05,
    iterations: SINKING_STEPS,
  };
  function trace(steps: ReturnType<typeof ista>): Point[] {
    const weights = Array.from(steps, ({ coefficients }) => coefficients[0] as number);
    // A method that has converged takes no more steps, and the weight stays where it is.
    return evenly(0, SINKING_STEPS, SINKING_STEPS + 1).map((x, k) => ({
      x,
      y: weights[Math.min(k, weights.length - 1)],
    }));
  }
  return {
    l1: trace(ista(x, y, { ...options, penalty: lasso() })),
    l2: trace(ista(x, y, { ...options, penalty: ridge() })),
  };
}

export interface SparsityResult {
  settings: Settings;
  loss: Bowl;
  solution: Point;
  lambda: number;
  /** How far the loss at the solution is above its lowest. */
  height: number;
  explanations: Explanation[];
  /** λ against the budget. */
  prices: Point[];
  sinking: Record<"l1" | "l2", Point[]>;
}

/** The λ of a budget is found by search, so a weight that is just at its corner can miss it by a rounding error. */
function withoutRounding(value: number): number {
  return Math.abs(value) < 1e-9 ? 0 : value;
}

export function computeSparsity(settings: Settings): SparsityResult {
  const { budget, ...rest } = settings;
  const { x, y, options, prices } = prepare(rest);
  const model = fit(x, y, { ...options, budget }) as Fit;
  const weights = model.coefficients.map(withoutRounding);
  const lambda = withoutRounding(model.lambda);
  const residual = multiply(x, weights).map((fitted, i) => y[i] - fitted);
  return {
    settings,
    loss: bowl(x, { x: settings.w1, y: settings.w2 }),
    solution: point(weights),
    lambda,
    height: model.loss,
    explanations: Array.from(multiplyTransposed(x, residual), (total, j) => ({
      name: j === 0 ? "x₁" : "x₂",
      kept: weights[j] !== 0,
      covariance: total / x.rows,
      threshold: settings.norm === "l1" ? lambda : 0,
    })),
    prices,
    sinking: sink(lambda),
  };
}
