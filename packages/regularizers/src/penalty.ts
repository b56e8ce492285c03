import type { Matrix } from "@shrinkfit/linalg";

/**
 * A penalty is a function P of one coefficient, summed over the coefficients. Only `value` and `prox` are needed;
 * each other member lets the solver do more. The `lambda` that they get includes the feature's penalty factor.
 */
export interface Penalty {
  /** P(beta), with `lambda` applied. */
  value(beta: number, lambda: number): number;
  /** The b that minimizes (b − point)²/(2·step) + P(b). */
  prox(point: number, step: number, lambda: number): number;
  /**
   * The steepest slope of the loss at which 0 stays optimal, given the loss's curvature there. It must be proportional
   * to a power of `lambda`. It unlocks screening, and marks 0 as a kink when it is positive.
   */
  threshold?(lambda: number, curvature: number): number;
  /** P′(beta) away from 0. With `curvature`, it unlocks Newton steps. */
  slope?(beta: number, lambda: number): number;
  /** P″(beta) away from 0. */
  curvature?(beta: number, lambda: number): number;
  /** The supremum over b of u·b − P(b), for a convex P. It unlocks the duality gap. */
  conjugate?(u: number, lambda: number): number;
  /** What a coefficient spends of a `budget`. */
  cost?(beta: number): number;
  /** Whether P is λ times a multiple of β², which unlocks the closed forms of ridge. */
  readonly quadratic?: boolean;
  /** The most that P curves downward; Infinity where it jumps. A convex penalty leaves it out. */
  readonly concavity?: number;
  /** Feature j's group. P then acts on each group's Euclidean norm, with `lambda` times √(size of the group). */
  readonly groups?: ArrayLike<number | string>;
  /** With `groups` and a P that is λ·|β|: the share of the penalty that acts on each member alone, below 1. */
  readonly l1Ratio?: number;
  /** P acts on the Euclidean norm of a feature's coefficients, or a group's, over all targets or classes. */
  readonly joint?: boolean;
  /** Adds λ·‖matrix·β‖²/2, on the coefficients in the user's units. */
  readonly matrix?: Matrix;
  /** The penalty to use when the target's spread is `scale`, for one whose terms have different units. */
  forTarget?(scale: number): Penalty;
  /** How to make a built-in penalty again, in a worker or from a file. */
  readonly spec?: PenaltySpec;
}

/** A built-in penalty as plain data: the name of the function that makes it, and that function's options. */
export interface PenaltySpec {
  readonly kind: string;
  readonly [option: string]: unknown;
}

/** Completes a built-in penalty. A copy, which a user may go on to change, does not inherit the spec. */
export function described(spec: PenaltySpec, penalty: Penalty, more: Partial<Penalty> = {}): Penalty {
  return Object.defineProperty(Object.assign(penalty, more), "spec", { value: spec });
}
