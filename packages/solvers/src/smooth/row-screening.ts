import { type Design, exceeding, type Workspace } from "@shrinkfit/linalg/internal";
import type { WorkingSet } from "../outer/working-set.js";
import type { Scaling } from "../problem/scaling.js";
import { byClass } from "./class-columns.js";
import { GradientScreen } from "./screen.js";
import type { Screening } from "./smooth.js";

// With fewer features, reading them all is as quick as bounding them.
const WORTH_SCREENING = 500;

/** The gradient outside the working set: read from the rows or, on wide data, estimated by a `GradientScreen` for each class. */
export class RowScreening implements Screening {
  /** Whether the gradient may hold estimates. */
  readonly estimates: boolean;
  readonly #design: Design;
  readonly #residuals: Float64Array[];
  readonly #gradient: Float64Array;
  readonly #gradients: Float64Array[];
  readonly #screens: GradientScreen[] = [];
  /** Each ‖zⱼ‖. */
  readonly #lengths: Float64Array;
  readonly #listed: Int32Array;
  readonly #memberSlopes: Float64Array;

  constructor(
    space: Workspace,
    { design, scaling, shares }: { design: Design; scaling: Scaling; shares: Float64Array },
    residuals: Float64Array[],
    gradient: Float64Array,
  ) {
    const { classes, features, width } = scaling;
    this.#design = design;
    this.#residuals = residuals;
    this.#gradient = gradient;
    this.#gradients = byClass(gradient, classes);
    this.#lengths = space.zeros(width);
    this.#listed = space.integers(width);
    this.#memberSlopes = space.scratch(gradient.length);
    // A histogram gives the gradient of all its columns at once, so there is nothing to spare.
    this.estimates =
      design.kind !== "binned" && features > Math.max(WORTH_SCREENING, design.kind === "dense" ? 2 * design.rows : 0);
    if (!this.estimates) return;
    const { means, shifts, sds, factors } = design;
    const lengths = this.#lengths;
    for (let j = 0; j < features; j++) lengths[j] = factors[j] * Math.sqrt(sds[j] ** 2 + (means[j] - shifts[j]) ** 2);
    this.#screens = residuals.map(() => new GradientScreen(space, design, shares));
  }

  complete({ members, count, jointPulls }: WorkingSet, scales: Float64Array, level: number): void {
    const width = this.#design.columns;
    const all = this.#gradient;
    // A screen writes its estimates over the members' exact slopes too.
    const covered = this.estimates ? count : 0;
    const exact = this.#memberSlopes;
    for (let a = 0; a < covered; a++) exact[a] = all[members[a]];
    const [listed, residuals, gradients] = [this.#listed, this.#residuals, this.#gradients];
    const errors = this.#screens.map((screen, k) => screen.estimate(residuals[k], gradients[k]));
    // A feature that is in for all outputs or for none is in doubt by the norms of its slopes and of their errors.
    const jointly = this.estimates && jointPulls;
    let doubtful = jointly
      ? exceeding(jointly.of(all), this.#lengths, Math.hypot(...errors), scales, level, listed)
      : 0;
    gradients.forEach((gradient, k) => {
      const own = scales.subarray(k * width, (k + 1) * width);
      if (!this.estimates) {
        this.#design.dots(listed, exceeding(gradient, own, Number.MAX_VALUE, own, 0, listed), residuals[k], gradient);
        return;
      }
      if (!jointly) doubtful = exceeding(gradient, this.#lengths, errors[k], own, level, listed);
      this.#screens[k].correct(residuals[k], gradient, listed, doubtful);
    });
    for (let a = 0; a < covered; a++) all[members[a]] = exact[a];
  }

  completeAt(coordinates: ArrayLike<number>): void {
    const width = this.#design.columns;
    for (let k = 0; k < this.#screens.length; k++) {
      let count = 0;
      for (let m = 0; m < coordinates.length; m++) {
        const j = coordinates[m] - k * width;
        if (j >= 0 && j < width) this.#listed[count++] = j;
      }
      this.#design.dots(this.#listed, count, this.#residuals[k], this.#gradients[k]);
    }
  }
}
