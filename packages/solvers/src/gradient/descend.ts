import { checkNumber, checkOptionNames, failure } from "@shrinkfit/core";
import type { MatrixInput } from "@shrinkfit/linalg";
import { FIT_OPTIONS, type FitOptions, type Target } from "../options.js";
import { checkLambda } from "../problem/settings.js";
import { type AnyFit, type Fit, toFit } from "../results.js";
import { inner, Objective, type Position } from "./objective.js";
import { type Parameters, StandardizedProblem } from "./standardized.js";

export interface DescentOptions extends FitOptions {
  lambda: number;
  /** A fixed step. By default it is 1/L, where L is the objective's steepest curvature, halved whenever it overshoots. */
  step?: number;
  /** In the user's units. By default every coefficient is 0. */
  start?: Partial<Parameters> & Pick<Parameters, "coefficients">;
  /** The most steps. Default 1000, and 10,000 for `fista`. */
  iterations?: number;
  /** Ends the steps once `kktViolation` is this share of the gradient at 0. Default 1e-7. */
  tolerance?: number;
}

/** A fit on the way. Iteration 0 is the start, and `step` is the length that led here. */
export type Iterate<Kind extends AnyFit = Fit> = Kind & { iteration: number; step: number };

/** What tells one gradient method from another. */
export interface Method {
  name: string;
  /** Whether the penalty acts through its proximal step, rather than its slope. */
  proximal: boolean;
  accelerated?: boolean;
  /** Whether step k is divided by √k. */
  diminishing?: boolean;
  /** Throws if the method cannot handle the penalty. */
  check?(objective: Objective): void;
}

/** The step for the features and for the intercept. */
type Steps = { features: number; intercept: number };

/** Away from 0 a loss that is not quadratic may be far flatter than where L was measured, so momentum's steps try to grow. */
const GROWTH = 1.05;
const MOST_GROWTH = 1e6;

function move(objective: Objective, { point, gradient }: Position, steps: Steps, proximal: boolean): Float64Array {
  const { penalty } = objective;
  const decay = proximal ? undefined : penalty.subgradient(point);
  const moved = point.map((value, at) =>
    objective.isIntercept(at)
      ? value - steps.intercept * gradient[at]
      : value - steps.features * (gradient[at] + (decay?.[at] ?? 0)),
  );
  return proximal ? penalty.prox(moved, steps.features) : penalty.project(moved);
}

/** 1/L. The intercept gets a step of its own, so that the scale of the features alone sets the rate. */
function safeSteps(objective: Objective, { curvature }: Position, proximal: boolean): Steps {
  const { multipliers, penalty } = objective.problem.terms;
  const heaviest = multipliers.reduce((most, value) => (value < Infinity ? Math.max(most, value) : most), 0);
  const decay = proximal ? 0 : Math.max(0, penalty.curvature?.(0, objective.lambda * heaviest) ?? 0);
  return { features: 1 / (objective.smoothness(curvature) + decay || 1), intercept: 1 / (curvature || 1) };
}

/** Whether the differentiable part rose above the parabola that the steps assume, by more than rounding explains. */
function overshoots(objective: Objective, from: Position, to: Position, steps: Steps): boolean {
  const change = to.point.map((value, at) => value - from.point[at]);
  const stretched = change.map((value, at) => value / (objective.isIntercept(at) ? steps.intercept : steps.features));
  // The change of gradient is used, since near the optimum that of the value drowns in rounding.
  const bend = inner(change, to.gradient) - inner(change, from.gradient);
  const visible = inner(change, change) > 1e-24 * inner(to.point, to.point);
  return !Number.isFinite(to.smooth) || (visible && bend > 1.1 * inner(change, stretched));
}

/** How far a proximal gradient step would move, per unit of step. It is 0 only at a stationary point. */
function violation(objective: Objective, position: Position, step: number): number {
  const moved = move(objective, position, { features: step, intercept: step }, true);
  return moved.reduce((most, value, at) => Math.max(most, Math.abs(value - position.point[at]) / step), 0);
}

function* iterate(
  objective: Objective,
  method: Method,
  start: Float64Array,
  { step, iterations = method.accelerated ? 10_000 : 1000 }: DescentOptions,
): Generator<Iterate<AnyFit>> {
  const { problem, lambda } = objective;
  const { rows, settings, features } = problem;
  const shape = { family: rows.family.spec ?? rows.family, labels: rows.labels, features };
  const origin = objective.at(objective.origin());
  const goal = settings.tolerance * origin.gradient.reduce((most, slope) => Math.max(most, Math.abs(slope)), 0);
  const full = step === undefined ? safeSteps(objective, origin, method.proximal) : { features: step, intercept: step };
  const grows = method.accelerated && step === undefined && !rows.family.quadratic && !settings.penalty.concavity;
  let share = 1;
  let momentum = 1;
  let position = objective.at(objective.penalty.project(start));
  let ahead = position;
  let steps = full;
  for (let iteration = 0; ; iteration++) {
    const { point, loss, smooth } = position;
    if (!Number.isFinite(smooth)) {
      throw failure(
        "bad-option",
        `${method.name} overflowed at iteration ${iteration}: use a smaller step, or a start nearer to 0`,
        RangeError,
      );
    }
    const kktViolation = violation(objective, position, full.features);
    const converged = kktViolation <= goal;
    const evidence = {
      converged,
      kktViolation,
      dualityGap: undefined,
      loss,
      penalty: smooth - loss + objective.penalty.value(point),
    };
    yield { ...toFit(shape, { ...problem.fromPoint(point), lambda, ...evidence }), iteration, step: steps.features };
    if (converged || iteration === iterations) return;
    settings.report({ done: iteration + 1, total: iterations });

    for (; ; share /= 2) {
      const scale = method.diminishing ? share / Math.sqrt(iteration + 1) : share;
      steps = { features: scale * full.features, intercept: scale * full.intercept };
      position = objective.at(move(objective, ahead, steps, method.proximal));
      if (step !== undefined || share < 1e-30 || !overshoots(objective, ahead, position, steps)) break;
    }
    if (grows) share = Math.min(GROWTH * share, MOST_GROWTH);
    const travel = position.point.map((value, at) => value - point[at]);
    // A step that goes against the momentum shows that it has carried past the valley.
    if (travel.reduce((sum, way, at) => sum + way * (position.point[at] - ahead.point[at]), 0) < 0) momentum = 1;
    const previous = momentum;
    if (method.accelerated) momentum = (1 + Math.sqrt(1 + 4 * previous ** 2)) / 2;
    const carry = (previous - 1) / momentum;
    ahead = carry === 0 ? position : objective.at(position.point.map((value, at) => value + carry * travel[at]));
  }
}

/** Checks the input at once, and returns the iterates to be drawn one by one. */
export function descend(
  method: Method,
  x: MatrixInput,
  y: Target,
  options: DescentOptions,
): Generator<Iterate<AnyFit>> {
  checkOptionNames(method.name, options, [...FIT_OPTIONS, "lambda", "step", "start", "iterations"]);
  const { step, iterations, start } = options;
  if (step !== undefined) checkNumber("step", step, "above 0", (value) => value > 0);
  if (iterations !== undefined)
    checkNumber(
      "iterations",
      iterations,
      "that is whole and at least 0",
      (value) => Number.isInteger(value) && value >= 0,
    );
  const problem = new StandardizedProblem(x, y, options);
  const { name, traits, targetColumns } = problem.rows.family;
  if (targetColumns > 1 || !traits.curved) {
    throw failure(
      "bad-option",
      `the gradient methods need one target and a smooth loss for each row, which this ${name} fit lacks; use fit`,
      RangeError,
    );
  }
  const objective = new Objective(problem, checkLambda(options.lambda));
  method.check?.(objective);
  const origin = objective.origin();
  if (!start) return iterate(objective, method, origin, options);
  const { coefficients, intercept } = start;
  const point = problem.toPoint({
    coefficients,
    intercept: intercept ?? (problem.classes > 1 ? new Array(problem.classes).fill(0) : 0),
  });
  if (!point.every(Number.isFinite)) throw failure("bad-option", "start must hold finite numbers", RangeError);
  return iterate(
    objective,
    method,
    point.map((value, at) => (intercept === undefined && objective.isIntercept(at) ? origin[at] : value)),
    options,
  );
}
