/**
 * A quadratic model of the loss on the working set, at a point that moves. It is all that the inner solver sees of the
 * data. Indices are positions in the working set, and arrays lie in the solver's workspace.
 */
export interface Quadratic {
  /** The Hessian's diagonal. */
  readonly curvatures: Float64Array;
  /** The gradient at the present point. */
  slope(a: number): number;
  /** Moves the point along one coordinate. */
  move(a: number, delta: number): void;
  /** out = H·v, for a v that is given at the first `count` listed positions and is 0 elsewhere. */
  multiply(positions: Int32Array, count: number, v: Float64Array, out: Float64Array): void;
  /** Moves the point by the v whose H·v this is. */
  shift(image: Float64Array): void;
  /** Turns the point into the working set's own coordinates, for a model that uses others. */
  settle?(values: Float64Array): void;
  /** Set once the work on this model has cost more than writing out its Hessian would. The next one will be. */
  readonly exhausted?: boolean;
  /** Present when the Hessian is written out, so that it can be factored. */
  readonly entries?: Entries;
}

export interface Entries {
  /** Changes whenever a factor of earlier entries is of no more use. */
  readonly version: number;
  /** What a part of the Hessian is multiplied by. It may change within one version. */
  readonly weight: number;
  /** They are so rounded that where columns depend on each other, the model may have no minimum. */
  readonly rounded?: boolean;
  /** out[start + k] += scale·H(a, positions[k]) for k below `count`. */
  addRow(a: number, positions: Int32Array, count: number, scale: number, out: Float64Array, start: number): void;
}
