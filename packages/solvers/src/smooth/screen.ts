import { Block, blend, type Design, dot, exceeding, times, type Workspace, zero } from "@shrinkfit/linalg";

const CAPACITY = 6;
// Past this share of doubtful columns a full pass is the better buy, since it also improves the estimates to come.
const DOUBTFUL_SHARE = 0.15;

/**
 * Spares most passes over wide data. It keeps an orthonormal basis Q of earlier residuals, with ZᵀQ. For a residual
 * r = Q·c + e, the gradient ZᵀQ·c is right to within ‖zⱼ‖·‖e‖, so only columns that close to their threshold are read.
 * Residuals are divided by the roots of the rows' shares, and columns multiplied by them, before any length is taken.
 */
export class Screen {
  readonly #design: Design;
  readonly #lengths: Float64Array;
  readonly #roots: Float64Array;
  readonly #inverseRoots: Float64Array;
  readonly #whole: Float64Array;
  readonly #basis: Block;
  readonly #images: Block;
  readonly #parts: Float64Array;
  readonly #rest: Float64Array;
  readonly #counting: Int32Array;
  readonly #doubtful: Int32Array;
  #size = 0;

  /** `lengths` holds each ‖zⱼ‖. */
  constructor(space: Workspace, design: Design, lengths: Float64Array, shares: Float64Array) {
    this.#roots = space.copy(shares.map(Math.sqrt));
    this.#inverseRoots = space.copy(shares.map((share) => 1 / Math.sqrt(share)));
    this.#whole = space.scratch(design.rows);
    this.#design = design;
    this.#lengths = lengths;
    this.#basis = new Block(space, design.rows, CAPACITY);
    this.#images = new Block(space, design.columns, CAPACITY);
    this.#parts = space.scratch(CAPACITY);
    this.#rest = space.scratch(design.rows);
    this.#counting = space.counting(Math.max(design.columns, CAPACITY));
    this.#doubtful = space.integers(design.columns);
  }

  /** Writes an estimate of Zᵀ·residual that is exact wherever its size times `scales` might exceed `level`. */
  estimate(residual: Float64Array, scales: Float64Array, level: number, gradient: Float64Array): void {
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
    const length = Math.sqrt(dot(rest, rest, rows));
    const count = exceeding(gradient, this.#lengths, length, scales, level, this.#doubtful);
    if (count <= DOUBTFUL_SHARE * columns || length <= 1e-6 * Math.sqrt(dot(whole, whole, rows))) {
      this.#design.dots(this.#doubtful, count, residual, gradient);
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
