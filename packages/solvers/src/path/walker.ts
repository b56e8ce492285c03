import type { Solver } from "../outer/solver.js";
import type { Rows } from "../problem/rows.js";
import { automaticGrid, largestLambda } from "./grid.js";
import { isPlainRidge, RidgeKrylov } from "./krylov.js";
import type { Breadth } from "./request.js";
import { Swaps } from "./swaps.js";
import { solveUnpenalized } from "./unpenalized.js";

const STRIDES = { concave: 0.8, tall: 0.1, wide: 0.6 };
// Below this share of the largest λ, further stops on the way change nothing.
const LAST_STOP = 1e-12;
// From rows or from moments, in single precision or in double, the largest λ comes out the same to this share.
const SAME_LAMBDA = 1e-6;

/** Takes a solver from one λ to the next, by the route that suits its problem. */
export class Walker {
  /** The least λ at which every penalized coefficient is 0, if there is one. */
  readonly largest: number | undefined;
  readonly #rows: Rows | undefined;
  readonly #swaps: Swaps | undefined;
  /** No step lowers λ by more than this factor: warm starts keep the working set small, and a concave fit on course. */
  readonly #stride: number;
  #krylov: RidgeKrylov | undefined;

  constructor(
    readonly solver: Solver,
    rows: Rows | undefined,
  ) {
    const { terms, smooth } = solver;
    this.#rows = rows;
    this.largest = largestLambda(solver);
    this.#swaps = terms.jumps && !terms.grouped ? new Swaps(solver) : undefined;
    this.#stride = !terms.convex ? STRIDES.concave : smooth.rows >= 2 * terms.size ? STRIDES.tall : STRIDES.wide;
  }

  automaticGrid(standsFor?: Breadth): number[] {
    return automaticGrid(this.solver, this.largest, standsFor);
  }

  /** To be called at the start, when there are many λ to solve. */
  expectPath(): void {
    if (isPlainRidge(this.solver)) this.#krylov = new RidgeKrylov(this.solver);
  }

  /** A λ that is the largest to within rounding keeps every penalized coefficient at exactly 0. */
  goTo(lambda: number, polish: boolean): void {
    const { solver, largest = 0 } = this;
    const isLargest = Math.abs(lambda - largest) < SAME_LAMBDA * largest;
    this.goExactlyTo(isLargest ? largest * (1 + SAME_LAMBDA) : lambda, polish);
    if (isLargest) solver.accept(lambda, solver.converged);
  }

  goExactlyTo(lambda: number, polish: boolean): void {
    const { solver, largest = 0 } = this;
    if (lambda === 0) {
      solveUnpenalized(solver, this.#rows);
      return;
    }
    if (this.#krylov?.propose(lambda) && !polish) return;
    const floor = Math.max(lambda, LAST_STOP * largest);
    for (let stop = Math.min(solver.lambda, largest) * this.#stride; stop > floor; stop *= this.#stride) {
      solver.solve(stop);
      solver.settings.report(undefined);
    }
    solver.solve(lambda, polish);
    this.#swaps?.improve(lambda, polish);
  }
}
