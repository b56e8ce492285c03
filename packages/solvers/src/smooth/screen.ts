import { Block, blend, type Design, dot, times, type Workspace, zero } from "@shrinkfit/linalg/internal";

const CAPACITY = 6;
const IN_SPAN = 1e-6;
// Past this share of doubtful columns a full pass is the better buy, since it also improves the estimates to come.
const DOUBTFUL_SHARE = 0.15;

/**
 * Spares most passes over wide data. It keeps an orthonormal basis Q of earlier residuals, with ZᵀQ. For a residual
 * r = Q·c + e, the gradient ZᵀQ·c is right to within ‖zⱼ‖·‖e‖, so only columns that close to their threshold are read.
 * Residuals are divided by the roots of the rows' shares, and columns multiplied by them, before any length is taken.
 */
export class GradientScreen {
  readonly #design: Design;
  readonly #roots: Float64Array;
  readonly #inverseRoots: Float64Array;
  readonly #whole: Float64Array;
  readonly #basis: Block;
  readonly #images: Block;
  readonly #parts: Float64Array;
  readonly #rest: Float64Array;
  readonly #counting: Int32Array;
  /** ‖e‖ of the last estimate. */
  #error = 0;
  #size = 0;

  constructor(space: Workspace, design: Design, shares: Float64Array) {
    this.#roots = space.copy(shares.map(Math.sqrt));
    this.#inverseRoots = space.copy(shares.map((share) => 1 / Math.sqrt(share)));
    this.#whole = space.scratch(design.rows);
    this.#design = design;
    this.#basis = new Block(space, design.rows, CAPACITY);
    this.#images = new Block(space, design.columns, CAPACITY);
    this.#parts = space.scratch(CAPACITY);
    this.#rest = space.scratch(design.rows);
    this.#counting = space.counting(Math.max(design.columns, CAPACITY));
  }

  /** Writes an estimate of Zᵀ·residual, and returns ‖e‖. */
  estimate(residual: Float64Array, gradient: Float64Array): number {
    const { rows, columns } = this.#design;
    const basis = this.#basis;
    const parts = this.#parts;
    const rest = this.#rest;
    const counting = this.#counting;
    const whole = this.#whole;
    times(whole, 1, residual, this.#inverseRoots, rows);
    basis.dots(counting, this.#size, whole, parts);
    zero(gradient, columns);
    this.#images.combine(counting, this.#size, parts, gradient);
    zero(rest, rows);
    basis.combine(counting, this.#size, parts, rest);
    blend(rest, -1, whole, 1, rows);
    this.#error = Math.sqrt(dot(rest, rest, rows));
    return this.#error;
  }

  /** Makes the last estimate exact at the first `count` doubtful columns, or at all if that is the better buy. */
  correct(residual: Float64Array, gradient: Float64Array, doubtful: Int32Array, count: number): void {
    const { rows, columns } = this.#design;
    const [basis, parts, rest, whole, counting] = [this.#basis, this.#parts, this.#rest, this.#whole, this.#counting];
    const length = this.#error;
    const addsNoDirection = length <= IN_SPAN * Math.sqrt(dot(whole, whole, rows));
    if (count <= DOUBTFUL_SHARE * columns || addsNoDirection) {
      this.#design.dots(doubtful, count, residual, gradient);
      return;
    }
    if (this.#size === CAPACITY) {
      // Of the whole basis, only the direction of this residual's projection is kept.
      const explained = Math.sqrt(dot(parts, parts, CAPACITY));
      const direction = basis.column(0);
      const image = this.#images.column(0);
      blend(direction, 0, whole, 1 / explained, rows);
      blend(direction, 1, rest, -1 / explained, rows);
      blend(image, 0, gradient, 1 / explained, columns);
      this.#size = 1;
    }
    const direction = basis.column(this.#size);
    const image = this.#images.column(this.#size++);
    blend(rest, 1 / length, rest, 0, rows);
    direction.set(rest);
    times(rest, 1, direction, this.#roots, rows);
    this.#design.dots(counting, columns, rest, image);
    blend(gradient, 1, image, length, columns);
  }
}
