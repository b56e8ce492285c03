import type { Penalty } from "./penalty.js";

/** Moves `point` toward 0 by `amount`, and stops there. */
export function softThreshold(point: number, amount: number): number {
  // Math.sign would branch, and a processor cannot foresee the signs of coefficients.
  return Math.abs(point) > amount ? point - (2 * Number(point > 0) - 1) * amount : 0;
}

/** λ·(absolute·|β| + squared·β²/2), of which the lasso, ridge and the elastic net are cases. */
export function mixture(absolute: number, squared: number): Penalty {
  const penalty: Penalty = {
    value: (beta, lambda) => lambda * (absolute * Math.abs(beta) + 0.5 * squared * beta * beta),
    prox: (point, step, lambda) => softThreshold(point, step * lambda * absolute) / (1 + step * lambda * squared),
    threshold: (lambda) => lambda * absolute,
    slope: (beta, lambda) => lambda * (absolute * Math.sign(beta) + squared * beta),
    curvature: (_beta, lambda) => lambda * squared,
    conjugate: (u, lambda) => {
      const beyond = Math.abs(u) - lambda * absolute;
      return beyond > 0 ? (beyond * beyond) / (2 * lambda * squared) : 0;
    },
  };
  // Not enumerable, so that a copy with other functions does not claim it.
  return Object.defineProperty(penalty, "quadratic", { value: absolute === 0 });
}
