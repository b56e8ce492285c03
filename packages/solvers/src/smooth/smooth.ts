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
  /** Exact on the working set, and elsewhere as `complete` leaves it. */
  readonly gradient: Float64Array;
  /** The weighted mean square of each coordinate's column, about its mean if there is an intercept. */
  readonly variances: Float64Array;
  /** The intercept to start from. */
  readonly start: number;
  /** The rows' mean curvature at the last `refresh`. */
  readonly meanCurvature: number;
  /** Whether the data are held in single precision. */
  readonly rounded: boolean;
  /** If the Hessian is summed in single precision, the share of its diagonal that the rounding stays below. Otherwise 0. */
  readonly roughness: number;
  /** For a loss that is itself taken from a rounded Hessian: the typical error of an entry, as a share of the diagonal. */
  readonly entryNoise?: number;
  /** Changes to double precision. */
  refine?(): void;
  /** Moves to the working set's values, and returns the loss there. */
  evaluate(set: WorkingSet): number;
  /** The same without a product, where the gradient is known at every coordinate. `slopes` gives it by position. */
  adopt?(set: WorkingSet, slopes: Pick<Quadratic, "slope">): number | undefined;
  /** Makes the gradient exact wherever |gradient|·scale might exceed `level`. */
  complete(set: WorkingSet, scales: Float64Array, level: number): void;
  /** Makes the gradient exact at some coordinates, after `complete`. */
  sharpen?(coordinates: ArrayLike<number>): void;
  /** May put the working set into an order that is quicker to visit. */
  arrange?(set: WorkingSet): void;
  /**
   * Carries the gradient on along the line from its value at the last call, by `ratio` times that distance. Outside
   * `exactOn` it may carry on an estimate.
   */
  extrapolate(ratio: number, exactOn?: WorkingSet): void;
  /** Takes the curvature at the present point, plus `lift` times its mean, times `stiffness`, for the models to come. */
  refresh(stiffness: number, lift: number): void;
  /** Whether the last model owes most of some column's curvature to rows that have since lost theirs. */
  outdated?(set: WorkingSet): boolean;
  /** How many iterations cost as much as a `refresh`. */
  refreshCost(set: WorkingSet): number;
  /** Whether this working set's Hessian is worth writing out. */
  suitsGram(set: WorkingSet): boolean;
  quadratic(set: WorkingSet, gram: boolean): Quadratic;
  /** One column of the Hessian over every coordinate, the intercept taken out. */
  hessianColumn(coordinate: number, out: Float64Array): void;
  /** For a smooth that includes a part of the penalty: sets λ, and returns that part's value at the present point. */
  weigh?(lambda: number): number;
}
