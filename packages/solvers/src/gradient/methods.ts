import { failure } from "@shrinkfit/core";
import type { MatrixInput } from "@shrinkfit/linalg";
import { ridge } from "@shrinkfit/regularizers";
import type { Target } from "../options.js";
import type { FitFor } from "../results.js";
import { type DescentOptions, descend, type Iterate, type Method } from "./descend.js";
import type { Objective } from "./objective.js";

/** Yields the start and then each iterate, until one has `converged` or `iterations` are spent. */
export type GradientMethod = <const Options extends DescentOptions>(
  x: MatrixInput,
  y: Target,
  options: Options,
) => Generator<Iterate<FitFor<Options>>>;

function define(method: Method, defaultPenalty?: typeof ridge): GradientMethod {
  const run = (x: MatrixInput, y: Target, options: DescentOptions): Generator<Iterate<FitFor<DescentOptions>>> =>
    descend(method, x, y, { ...options, penalty: options?.penalty ?? defaultPenalty?.() });
  return run as GradientMethod;
}

function needSlope({ problem: { terms }, lambda }: Objective): void {
  if (lambda > 0 && (!terms.penalty.slope || terms.penalty.concavity === Infinity)) {
    throw failure(
      "bad-option",
      "this method follows the penalty's slope, but this penalty jumps or has no slope function: use ista or fista",
      RangeError,
    );
  }
}

function needSmoothPenalty(objective: Objective): void {
  if (objective.lambda > 0 && objective.problem.terms.kinked) {
    throw failure(
      "bad-option",
      "gradientDescent needs a differentiable penalty, such as ridge(), but this one has a kink at 0: use ista, fista or subgradientDescent",
      RangeError,
    );
  }
  needSlope(objective);
}

/**
 * β ← β − step·(∇loss + ∇penalty). With `ridge()`, the default here, that is weight decay: β ← (1 − step·λ)·β − step·∇loss.
 * On a quadratic of condition number κ, each default step multiplies the distance to the optimum by 1 − 1/κ at most.
 */
export const gradientDescent: GradientMethod = /* @__PURE__ */ define(
  { name: "gradientDescent", proximal: false, check: needSmoothPenalty },
  ridge,
);

/**
 * β ← β − (step/√k)·(∇loss + λ·sign(β)), for the lasso. The objective need not fall at each step, and a coefficient
 * hovers about 0 without landing on it.
 */
export const subgradientDescent: GradientMethod = /* @__PURE__ */ define({
  name: "subgradientDescent",
  proximal: false,
  diminishing: true,
  check: needSlope,
});

/** β ← prox(β − step·∇loss), which gives exact zeros. A convex objective's excess falls as 1/k or faster. */
export const ista: GradientMethod = /* @__PURE__ */ define({ name: "ista", proximal: true });

/**
 * ISTA with momentum (Beck and Teboulle, 2009), which is dropped whenever a step goes against it (O'Donoghue and Candès,
 * 2015). The momentum makes a convex objective's excess fall as 1/k², and the restarts spare it the swings near the end.
 */
export const fista: GradientMethod = /* @__PURE__ */ define({ name: "fista", proximal: true, accelerated: true });
