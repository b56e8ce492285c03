import { Block, blend, dot, zero } from "@shrinkfit/linalg/internal";
import type { Solver } from "../outer/solver.js";
import { isSquare } from "../problem/settings.js";
import type { Quadratic } from "../quadratic/quadratic.js";

const MOST_VECTORS = 300;
// The share of what is allowed that a proposal aims to leave.
const AIM = 1e-3;

/** Whether every solution is (H + λD)⁻¹b, for one H, D and b: a gaussian loss and a ridge on every feature. */
export function isPlainRidge({ smooth, terms }: Solver): boolean {
  const { penalty, bounded, multipliers } = terms;
  const penalized = multipliers.subarray(0, smooth.scaling.features).every((m) => m > 0);
  return smooth.exact && isSquare(penalty) && !bounded && penalized;
}

/**
 * Proposes the solutions of a plain ridge path. Shifting a matrix leaves its Krylov space as it is, so one Lanczos
 * basis Q, with QᵀHQ tridiagonal, serves every λ. It grows only as far as the λ so far have needed.
 */
export class RidgeKrylov {
  readonly #solver: Solver;
  readonly #quadratic: Quadratic;
  /** By position: D to the power −1/2, and 0 for the intercept. */
  readonly #roots: Float64Array;
  readonly #basis: Block;
  readonly #counting: Int32Array;
  readonly #parts: Float64Array;
  readonly #vector: Float64Array;
  readonly #next: Float64Array;
  readonly #diagonal: number[] = [];
  /** The length of b, and then the tridiagonal matrix's other entries. */
  readonly #lengths: number[] = [];

  /** The solver must be at its start. */
  constructor(solver: Solver) {
    this.#quadratic = solver.wholeModel();
    const { space, set, smooth, terms } = solver;
    const { count, members, multipliers } = set;
    const curvature = terms.penalty.curvature?.(1, 1) as number;
    this.#solver = solver;
    this.#roots = Float64Array.from({ length: count }, (_, a) =>
      multipliers[a] > 0 ? 1 / Math.sqrt(multipliers[a] * curvature) : 0,
    );
    this.#basis = new Block(space, count, Math.min(count, smooth.rows, MOST_VECTORS));
    this.#counting = space.counting(count);
    [this.#parts, this.#vector, this.#next] = [space.scratch(count), space.scratch(count), space.scratch(count)];
    for (let a = 0; a < count; a++) this.#next[a] = -this.#roots[a] * smooth.gradient[members[a]];
    this.#lengths.push(Math.sqrt(dot(this.#next, this.#next, count)));
  }

  #grow(): void {
    const [basis, roots, vector, next, parts] = [this.#basis, this.#roots, this.#vector, this.#next, this.#parts];
    const { rows: count } = basis;
    const size = this.#diagonal.length;
    const unit = basis.column(size);
    for (let a = 0; a < count; a++) {
      unit[a] = next[a] / this.#lengths[size];
      vector[a] = roots[a] * unit[a];
    }
    this.#quadratic.multiply(this.#counting, count, vector, next);
    for (let a = 0; a < count; a++) next[a] *= roots[a];
    this.#diagonal.push(dot(unit, next, count));
    for (let pass = 0; pass < 2; pass++) {
      basis.dots(this.#counting, size + 1, next, parts);
      blend(parts, -1, parts, 0, size + 1);
      basis.combine(this.#counting, size + 1, parts, next);
    }
    this.#lengths.push(Math.sqrt(dot(next, next, count)));
  }

  /** Moves the solver to the proposal for λ, and returns whether its duality gap shows it to be good enough. */
  propose(lambda: number): boolean {
    const [solver, diagonal, lengths, parts] = [this.#solver, this.#diagonal, this.#lengths, this.#parts];
    const { allowed } = solver.accuracy(false);
    // Elimination down the shifted tridiagonal matrix; what is carried past its end is the length of the residual.
    const [pivots, sides]: number[][] = [[], []];
    for (let k = 0, carried = lengths[0]; carried * carried > AIM * allowed * lambda && k < this.#basis.columns; k++) {
      if (k === diagonal.length) this.#grow();
      pivots.push(diagonal[k] + lambda - (k > 0 ? lengths[k] ** 2 / pivots[k - 1] : 0));
      sides.push(carried);
      carried *= -lengths[k + 1] / pivots[k];
    }
    for (let k = pivots.length - 1, later = 0; k >= 0; k--)
      later = parts[k] = (sides[k] - lengths[k + 1] * later) / pivots[k];
    const [values, { count }] = [this.#vector, solver.set];
    zero(values, count);
    this.#basis.combine(this.#counting, pivots.length, parts, values);
    for (let a = 0; a < count; a++) values[a] *= this.#roots[a];
    const { features, width, means, shifts, factors } = solver.smooth.scaling;
    if (width > features && means !== shifts) {
      for (let a = solver.terms.intercepts; a < count; a++) {
        const j = solver.set.members[a] % width;
        values[Math.floor(solver.set.members[a] / width)] -= (means[j] - shifts[j]) * factors[j] * values[a];
      }
    }
    // The equations hold but for a multiple of the next vector of the basis, which gives the gradient with no product.
    const size = pivots.length;
    const beyond = size < diagonal.length ? this.#basis.column(size) : this.#next;
    const missed = (size > 0 ? parts[size - 1] : -1) * (size < diagonal.length ? lengths[size] : 1);
    const roots = this.#roots;
    solver.moveTo(values, {
      slope: (a) => (roots[a] > 0 ? (missed * beyond[a] - (lambda * values[a]) / roots[a]) / roots[a] : 0),
    });
    return solver.certify(lambda);
  }
}
