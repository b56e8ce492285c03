import { extrapolate, type Workspace } from "@shrinkfit/linalg/internal";

/** Remembers a vector, so that it can be carried on along the line through its last two values. */
export class Extrapolator {
  readonly #values: Float64Array;
  readonly #previous: Float64Array;

  constructor(space: Workspace, values: Float64Array) {
    this.#values = values;
    this.#previous = space.zeros(values.length);
  }

  extrapolate(ratio: number): void {
    extrapolate(this.#values, this.#previous, ratio);
  }
}
