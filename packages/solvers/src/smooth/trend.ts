import { blend, type Workspace } from "@shrinkfit/linalg";

/** Remembers a vector, so that it can be carried on along the line through its last two values. */
export class Trend {
  readonly #values: Float64Array;
  readonly #previous: Float64Array;

  constructor(space: Workspace, values: Float64Array) {
    this.#values = values;
    this.#previous = space.zeros(values.length);
  }

  extrapolate(ratio: number): void {
    const [values, previous] = [this.#values, this.#previous];
    if (ratio === 0) {
      previous.set(values);
      return;
    }
    // `previous` holds the step for a moment, and then the value that the step was added to.
    blend(previous, -ratio, values, ratio, values.length);
    blend(values, 1, previous, 1, values.length);
    blend(previous, -1, values, 1, values.length);
  }
}
