import { addCrossProducts, Block, type Design, type Workspace, zero } from "@shrinkfit/linalg/internal";
import type { Coupling } from "../families/kind.js";

/** With this, the rank of C grows only as the logarithm of the rows, and Newton steps are no slower... */
const COARSENESS = 0.05;
/** ...unless there are fewer rows than this for each column in use, when the fit can tell neighbouring rows apart. */
const ROWS_PER_COLUMN = 10;

/** For a loss that is no sum over rows, whose Hessian in η is diag(curvature) − CᵀC: the part that C takes off. */
export class RowCoupling {
  readonly #design: Design;
  readonly #present: (coarseness: number) => Coupling;
  readonly #threads: number;
  readonly #ones: Float64Array;
  readonly #column: Float64Array;
  /** C times each column that has been asked for since `take`. */
  readonly #images = new Map<number, Float64Array>();
  #coupling: Coupling | undefined;
  #scale = 1;
  #columnsInUse = 0;

  constructor(space: Workspace, design: Design, present: (coarseness: number) => Coupling) {
    this.#present = present;
    this.#design = design;
    this.#threads = space.threads;
    this.#ones = space.scratch(design.rows).fill(1);
    this.#column = space.scratch(design.rows);
  }

  /** Takes C at the present point, for a Hessian that is multiplied by `scale`. */
  take(scale: number): void {
    const tall = this.#design.rows > ROWS_PER_COLUMN * this.#columnsInUse;
    this.#coupling = this.#present(tall ? COARSENESS : 0);
    this.#scale = scale;
    this.#images.clear();
  }

  #image(j: number, { rank, project }: Coupling): Float64Array {
    let image = this.#images.get(j);
    if (!image) {
      image = new Float64Array(rank);
      zero(this.#column, this.#column.length);
      this.#design.add(j, 1, this.#ones, this.#column);
      project(this.#column, image);
      this.#images.set(j, image);
    }
    return image;
  }

  /** Takes it off the Hessian's rows from position `from` on, up to the diagonal. */
  subtractFrom(out: Block, columns: Int32Array, from: number): void {
    const coupling = this.#coupling;
    this.#columnsInUse = columns.length;
    if (!coupling?.rank) return;
    const images = Array.from(columns, (j) => this.#image(j, coupling));
    const load = (panel: Block, first: number): void => {
      for (const [a, image] of images.entries()) panel.column(a).set(image.subarray(first, first + panel.rows));
    };
    addCrossProducts(out, Block, {
      rows: coupling.rank,
      columns: columns.length,
      from,
      sign: -this.#scale,
      threads: this.#threads,
      load,
    });
  }
}
