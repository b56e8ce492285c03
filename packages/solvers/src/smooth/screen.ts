import { Block, blend, type Design, dot, exceeding, type Workspace, zero } from "@shrinkfit/linalg";

const CAPACITY = 12;
// Past this share of doubtful columns a full pass is the better buy, since it also improves the estimates to come.
const DOUBTFUL_SHARE = 0.12;

/**
 * Spares most passes over wide data. It keeps an orthonormal basis Q of earlier residuals, with ZᵀQ. For a residual
 * r = Q·c + e, the gradient ZᵀQ·c is right to within ‖zⱼ‖·‖e‖, so only columns that close to their threshold are read.
 */
export class Screen {
  readonly #design: Design;
  readonly #lengths: Float64Array;
  readonly #basis: Block;
  readonly #images: Block;
  readonly #parts: Float64Array;
  readonly #rest: Float64Array;
  readonly #counting: Int32Array;
  readonly #doubtful: Int32Array;
  #size = 0;

  /** `lengths` holds each ‖zⱼ‖. */
  constructor(space: Workspace, design: Design, lengths: Float64Array) {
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
    const [basis, parts, rest, counting] = [this.#basis, this.#parts, this.#rest, this.#counting];
    basis.dots(counting, this.#size, residual, parts);
    zero(gradient, columns);
    this.#images.combine(counting, this.#size, parts, gradient);
    zero(rest, rows);
    basis.combine(counting, this.#size, parts, rest);
    blend(rest, -1, residual, 1, rows);
    const length = Math.sqrt(dot(rest, rest, rows));
    const count = exceeding(gradient, this.#lengths, length, scales, level, this.#doubtful);
    const whole = Math.sqrt(dot(residual, residual, rows));
    if (count <= DOUBTFUL_SHARE * columns || length <= 1e-6 * whole) {
      this.#design.dots(this.#doubtful, count, residual, gradient);
      return;
    }
    if (this.#size === CAPACITY) {
      // Of the whole basis, only the direction of this residual's projection is kept.
      const explained = Math.sqrt(dot(parts, parts, CAPACITY));
      const [direction, image] = [basis.column(0), this.#images.column(0)];
      blend(direction, 0, residual, 1 / explained, rows);
      blend(direction, 1, rest, -1 / explained, rows);
      blend(image, 0, gradient, 1 / explained, columns);
      this.#size = 1;
    }
    const [direction, image] = [basis.column(this.#size), this.#images.column(this.#size++)];
    blend(rest, 1 / length, rest, 0, rows);
    direction.set(rest);
    this.#design.dots(counting, columns, direction, image);
    blend(gradient, 1, image, length, columns);
  }
}
