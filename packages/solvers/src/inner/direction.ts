import { blend, dot, type Workspace, zero } from "@shrinkfit/linalg/internal";
import type { Quadratic } from "../quadratic/quadratic.js";
import type { Preconditioner } from "./preconditioner.js";
import { JITTER, type Support } from "./support.js";

// Conjugate gradients can stall and then speed up again, which no rate of decline foretells.
const STALL_MARGIN = 50;
const MOST_ITERATIONS = { factored: 30, diagonal: 1000 };
// A residual this far below the tolerance, by the diagonal, is below it in any direction that the solver can resolve.
const RESOLVED = 1e-11;
// Once what is left is this share of what was gained, a new step from the true gradient does better than going on.
const WORTH_GOING_ON = { factored: 1e-10, diagonal: 1e-6 };

/** What further iterations may gain, from the total after each so far. The last third's rate of decline is carried on. */
function gainToCome(totals: readonly number[]): number {
  const last = totals.length - 1;
  if (last < 3) return Infinity;
  const span = Math.ceil(last / 3);
  const recent = totals[last] - totals[last - span];
  const rate = recent / (totals[last - span] - totals[last - 2 * span]);
  return rate < 1 ? recent / (1 - rate) : recent > 0 ? Infinity : 0;
}

/** The Newton direction on the support, by preconditioned conjugate gradients: one iteration when the factor is exact. */
export class NewtonDirection {
  /** Indexed like the support. */
  readonly step: Float64Array;
  /** The loss's Hessian times the step, over the whole working set. */
  readonly image: Float64Array;
  readonly #residual: Float64Array;
  readonly #solved: Float64Array;
  readonly #search: Float64Array;
  readonly #searchImage: Float64Array;
  readonly #product: Float64Array;

  constructor(
    space: Workspace,
    readonly support: Support,
    readonly preconditioner: Preconditioner,
  ) {
    [this.step, this.image, this.#residual, this.#solved, this.#search, this.#searchImage, this.#product] = Array.from(
      { length: 7 },
      () => space.scratch(support.positions.length),
    );
  }

  /** Returns whether what is left to gain on the support is below `tolerance`. It may stop short of that. */
  find(quadratic: Quadratic, tolerance: number): boolean {
    const { support, preconditioner, step, image } = this;
    const { positions, count, tangent, descent, set } = support;
    const { curvatures, entries } = quadratic;
    const residual = this.#residual;
    const solved = this.#solved;
    const search = this.#search;
    const searchImage = this.#searchImage;
    const product = this.#product;
    zero(step, count);
    zero(search, count);
    zero(image, set.count);
    for (let k = 0; k < count; k++) residual[k] = descent[k];
    let previous = Infinity;
    let gained = 0;
    const history = [0];
    for (let iteration = 0; iteration < (entries ? MOST_ITERATIONS.factored : MOST_ITERATIONS.diagonal); iteration++) {
      for (let k = 0; k < count; k++) solved[k] = residual[k];
      preconditioner.apply(quadratic, solved);
      const size = dot(residual, solved, count);
      const correctsFactor = entries && iteration > 0;
      if (!(size > 0) || (correctsFactor && size * preconditioner.slack <= tolerance)) return true;
      if (correctsFactor) preconditioner.charge(1);
      blend(search, size / previous, solved, 1, count);
      previous = size;
      quadratic.multiply(positions, count, search, searchImage);
      for (let k = 0; k < count; k++)
        product[k] = searchImage[positions[k]] + (tangent[k] + JITTER * curvatures[positions[k]]) * search[k];
      support.addRadial(search, product);
      const curvature = dot(search, product, count);
      // Where a concave penalty wins, the plain preconditioned step still descends.
      if (!(curvature > 0) && iteration > 0) return false;
      const length = curvature > 0 ? size / curvature : 1;
      blend(step, 1, search, length, count);
      blend(image, 1, searchImage, length, set.count);
      if (!(curvature > 0)) return false;
      blend(residual, 1, product, -length, count);
      gained += 0.5 * length * size;
      let left = 0;
      for (let k = 0; k < count; k++)
        left += (residual[k] * residual[k]) / (curvatures[positions[k]] + Math.max(tangent[k], 0));
      if (left <= RESOLVED * tolerance) return true;
      if (entries) {
        if (size <= WORTH_GOING_ON.factored * gained) return false;
        continue;
      }
      if (support.mostLeft(residual, quadratic) <= tolerance) return true;
      history.push(gained);
      const toCome = gainToCome(history);
      if (STALL_MARGIN * toCome <= tolerance) return true;
      if (toCome <= WORTH_GOING_ON.diagonal * gained) return false;
    }
    return false;
  }
}
