import type { Smoothing } from "../families/kind.js";
import type { WorkingSet } from "../outer/working-set.js";
import type { Scaling } from "../problem/scaling.js";
import type { Quadratic } from "../quadratic/quadratic.js";

/** Rounding in single precision can leave a Gram matrix indefinite, by less than this share of its diagonal. */
export const SINGLE_NOISE: number = 4e-6;

/** The differentiable part of the objective, at a point that the solver sets. Arrays are indexed by coordinate. */
export interface Smooth {
  readonly scaling: Scaling;
  readonly rows: number;
  /** It equals its quadratic model. */
  readonly exact: boolean;
  /** Exact on the working set, and elsewhere as `screening` leaves it. */
  readonly gradient: Float64Array;
  /** The weighted mean square of each coordinate's column, about its mean if there is an intercept. */
  readonly variances: Float64Array;
  /** The intercept to start from. */
  readonly start: number;
  readonly hessian: Hessian;
  readonly costs: Costs;
  /** Absent where `evaluate` gives the whole gradient. */
  readonly screening?: Screening;
  /** Present while the data are held in single precision. */
  readonly rounding?: Rounding;
  /** Present if it includes a quadratic part of the penalty. */
  readonly penalty?: SmoothPenalty;
  /** Present if the loss has a kink, in which case all else here is of the smoothed loss. */
  readonly smoothing?: Smoothing;
  /** Moves to the working set's values, and returns the loss there. */
  evaluate(set: WorkingSet): number;
  /** The same without a product, where the gradient is known at every coordinate. `slopes` gives it by position. */
  adopt?(set: WorkingSet, slopes: Pick<Quadratic, "slope">): number | undefined;
  /**
   * Carries the gradient on along the line from its value at the last call, by `ratio` times that distance. Outside
   * `exactOn` it may carry on an estimate.
   */
  extrapolate(ratio: number, exactOn?: WorkingSet): void;
}

/** The loss's second derivatives. They stay those of the point where they were last refreshed. */
export interface Hessian {
  /** The mean of the rows' curvatures. */
  readonly meanCurvature: number;
  /** Takes each row's curvature at the present point, plus `damping` times their mean, all times `inflation`. */
  refresh(inflation: number, damping: number): void;
  /** Whether the last model owes most of some column's curvature to rows that have since lost theirs. */
  outdated?(set: WorkingSet): boolean;
  /** The quadratic model on the working set, with its Gram matrix written out or without. */
  model(set: WorkingSet, gram: boolean): Quadratic;
  /** One column over every coordinate, the intercept taken out. */
  column(coordinate: number, out: Float64Array): void;
}

/** What decides between routes to one answer. It changes the time, never the solution. */
export interface Costs {
  /** Whether this working set's Hessian is worth writing out. */
  suitsGram(set: WorkingSet): boolean;
  /** How many iterations cost as much as refreshing the Hessian. */
  refreshCost(set: WorkingSet): number;
  /** An order of the working set's positions that is quicker to visit, if there is one. */
  quickerOrder?(set: WorkingSet): Int32Array | undefined;
}

/** Computes the gradient outside the working set only where it may matter. */
export interface Screening {
  /** Makes the gradient exact wherever |gradient|·scale might exceed `level`. */
  complete(set: WorkingSet, scales: Float64Array, level: number): void;
  /** Makes the gradient exact at some coordinates, after `complete`. */
  completeAt(coordinates: ArrayLike<number>): void;
}

export interface Rounding {
  /** If the Hessian is summed in single precision, the share of its diagonal that the error stays below. Otherwise 0. */
  readonly hessianNoise: number;
  /** If the loss itself comes from such a Hessian, the typical error of an entry, as a share of the diagonal. Otherwise 0. */
  readonly entryNoise: number;
  /** Changes to double precision. */
  refine(): void;
}

export interface SmoothPenalty {
  /** The diagonal of its Hessian at λ = 1. */
  readonly diagonal: Float64Array;
  /** Sets λ, and returns the penalty at the present point. */
  setLambda(lambda: number): number;
}
