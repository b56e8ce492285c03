import { blend, times, type Workspace, zero } from "@shrinkfit/linalg/internal";

/** Where each block is one feature in every output: the norms of all the blocks' slopes at once. */
export class JointPulls {
  readonly #norms: Float64Array;
  readonly #squares: Float64Array;

  constructor(space: Workspace, width: number) {
    this.#norms = space.scratch(width);
    this.#squares = space.scratch(width);
  }

  /** By feature. They are overwritten by the next call. */
  of(gradient: Float64Array): Float64Array {
    const norms = this.#norms;
    const width = norms.length;
    zero(norms, width);
    for (let first = 0; first < gradient.length; first += width) {
      const slopes = gradient.subarray(first, first + width);
      times(this.#squares, 1, slopes, slopes, width);
      blend(norms, 1, this.#squares, 1, width);
    }
    for (let j = 0; j < width; j++) norms[j] = Math.sqrt(norms[j]);
    return norms;
  }
}
