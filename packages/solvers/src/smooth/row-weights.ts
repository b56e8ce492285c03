import { Block, blend, type Design, dot, times, type Workspace, withWorkspace } from "@shrinkfit/linalg/internal";
import { type Family, outputCurvature } from "../families/family.js";
import type { Listed } from "../quadratic/gram-matrix.js";
import { SINGLE_NOISE } from "./smooth.js";

// No row's curvature counts for less than this share of the mean, so that saturated rows leave the Hessian definite.
const FLOOR = 1e-10;
const FADED = 3;
// The subtraction that couples several classes can leave the Hessian indefinite, once probabilities are near 0 and 1.
const CANCELLATION_NOISE = 1e-13;

function raiseDiagonal(block: Block, from: number, count: number, share: number): void {
  for (let a = from; a < count; a++) block.values[a * block.stride + a] *= 1 + share;
}

/** The weights of a quadratic model. Row i adds diag(diagonal[·][i]) − coupling[·][i]·coupling[·][i]ᵀ over the classes. */
export class RowWeights {
  readonly classes: number;
  readonly diagonal: Float64Array[];
  /** Empty where the outputs are independent. */
  readonly coupling: Float64Array[];
  /** diagonal − coupling² */
  readonly marginal: Float64Array[];
  /** The sum of `marginal`, averaged over the classes. */
  total: number = 0;
  /** What single precision adds to the Hessian's diagonal, as a share of it. */
  singleNoise: number = SINGLE_NOISE;
  readonly #shares: Float64Array;
  readonly #rootShares: Float64Array;
  readonly #ones: Float64Array;
  readonly #threads: number;
  readonly #roots: Float64Array[];
  #rooted = false;

  constructor(space: Workspace, shares: Float64Array, family: Family) {
    const { classes } = family;
    // The loss of a row couples its outputs by a multiple of curvature·curvatureᵀ.
    const coupled = outputCurvature(family, 1, 1, false) !== 0;
    this.classes = classes;
    const perClass = (): Float64Array[] => Array.from({ length: classes }, () => space.scratch(shares.length));
    this.#shares = shares;
    this.#ones = space.scratch(shares.length).fill(1);
    this.#rootShares = space.copy(coupled ? shares.map(Math.sqrt) : []);
    this.#threads = space.threads;
    this.diagonal = perClass();
    this.#roots = perClass();
    this.coupling = coupled ? perClass() : [];
    this.marginal = coupled ? perClass() : this.diagonal;
  }

  take(curvatures: Float64Array[], inflation: number, damping: number): void {
    const shares = this.#shares;
    const rows = shares.length;
    this.total = this.singleNoise = 0;
    curvatures.forEach((curvature, k) => {
      const [diagonal, coupling, marginal] = [this.diagonal[k], this.coupling[k], this.marginal[k]];
      const mean = dot(shares, curvature, rows);
      const floor = (FLOOR + damping) * mean + 1e-200;
      times(diagonal, inflation, shares, curvature, rows);
      blend(diagonal, 1, shares, inflation * floor, rows);
      if (coupling) {
        times(coupling, Math.sqrt(inflation), this.#rootShares, curvature, rows);
        times(marginal, -1, coupling, coupling, rows);
        blend(marginal, 1, diagonal, 1, rows);
      }
      const total = dot(marginal, this.#ones, rows);
      this.total += total / this.classes;
      this.singleNoise = Math.max(this.singleNoise, (SINGLE_NOISE * inflation * (mean + floor)) / total);
    });
    this.#rooted = false;
  }

  /** Writes the roots of the weights that class k's curvatures have since fallen far below, and 0 for the rest. Returns their number. */
  faded(k: number, curvature: Float64Array, out: Float64Array): number {
    const [shares, diagonal] = [this.#shares, this.diagonal[k]];
    let found = 0;
    for (let i = 0; i < shares.length; i++) {
      // Signs that follow no pattern of the data make the square of a sum an estimate of the sum of squares.
      out[i] =
        diagonal[i] > FADED * shares[i] * curvature[i]
          ? Math.sqrt(diagonal[i]) * Math.sign(Math.sin(++found * found))
          : 0;
    }
    return found;
  }

  /** Adds the Hessian's rows from position `from` on, up to the diagonal. */
  addHessian(design: Design, { members, count }: Listed, from: number, out: Block): void {
    const roots = this.#roots;
    for (let k = 0; !this.#rooted && k < this.classes; k++) {
      for (let i = 0, root = roots[k], diagonal = this.diagonal[k]; i < design.rows; i++)
        root[i] = Math.sqrt(diagonal[i]);
    }
    this.#rooted = true;
    const coordinates = members.subarray(0, count);
    // Independent outputs have the same weights, so that one matrix, of their columns, serves them all.
    if (this.coupling.length === 0) {
      design.addGram(coordinates, from, () => roots[0], 1, out);
      if (design.single) raiseDiagonal(out, from, count, SINGLE_NOISE);
      return;
    }
    const columns = coordinates.map((coordinate) => coordinate % design.columns);
    const classOf = coordinates.map((coordinate) => coordinate / design.columns);
    design.addGram(columns, from, (a) => this.coupling[classOf[a]], -1, out);
    for (let k = 0; k < this.classes; k++) {
      const positions = Int32Array.from(classOf.keys()).filter((a) => classOf[a] === k);
      const first = positions.findIndex((a) => a >= from);
      if (first < 0) continue;
      withWorkspace(this.#threads, (space) => {
        const own = new Block(space, positions.length, positions.length);
        own.clear(first, positions.length);
        design.addGram(
          positions.map((a) => columns[a]),
          first,
          () => roots[k],
          1,
          own,
        );
        raiseDiagonal(own, first, positions.length, design.single ? SINGLE_NOISE : CANCELLATION_NOISE);
        for (let a = first; a < positions.length; a++) {
          for (let b = 0; b <= a; b++)
            out.values[positions[a] * out.stride + positions[b]] += own.values[a * own.stride + b];
        }
      });
    }
  }
}
