import { multiply, multiplyTransposed } from "@shrinkfit/linalg";
import type { StandardizedProblem } from "./standardized.js";

/** A coordinate, or a group, that the penalty acts on. */
interface PenaltyBlock {
  members: readonly number[];
  /** What λ is multiplied by. */
  multiplier: number;
}

function penaltyBlocks({ terms }: StandardizedProblem): PenaltyBlock[] {
  return [...terms.multipliers].flatMap((multiplier, at) => {
    const members = terms.groupOf(at) ?? [at];
    return multiplier > 0 && multiplier < Infinity && members[0] === at ? { members, multiplier } : [];
  });
}

/** What a penalty is a function of: a coefficient, or the norm of a group. */
export function blockSize({ members }: Pick<PenaltyBlock, "members">, point: Float64Array): number {
  return members.length === 1 ? point[members[0]] : Math.sqrt(members.reduce((sum, at) => sum + point[at] ** 2, 0));
}

/** What a coordinate is multiplied by before Tikhonov's matrix acts on it. */
export function tikhonovScales({ factors, terms }: StandardizedProblem): Float64Array {
  return factors.map((factor, j) => (terms.multipliers[j] < Infinity ? factor * Math.sqrt(terms.multipliers[j]) : 0));
}

/** λ·penalty on whole points: a sum over blocks, Tikhonov's quadratic, and the bounds. */
export class PenaltyTerm {
  readonly #problem: StandardizedProblem;
  readonly #blocks: PenaltyBlock[];
  readonly #scales: Float64Array;
  readonly #lambda: number;

  constructor(problem: StandardizedProblem, lambda: number) {
    this.#problem = problem;
    this.#blocks = lambda > 0 ? penaltyBlocks(problem) : [];
    this.#scales = tikhonovScales(problem);
    this.#lambda = lambda;
  }

  /** The sum over blocks. */
  value(point: Float64Array): number {
    const { penalty } = this.#problem.terms;
    return this.#blocks.reduce(
      (sum, block) => sum + penalty.value(blockSize(block, point), this.#lambda * block.multiplier),
      0,
    );
  }

  /** The sum over blocks and Tikhonov's quadratic. */
  total(point: Float64Array): number {
    return this.quadraticGradient(point).reduce((sum, pull, at) => sum + (pull * point[at]) / 2, this.value(point));
  }

  /** The gradient of Tikhonov's quadratic. The quadratic itself is half of this times the point. */
  quadraticGradient(point: Float64Array): Float64Array {
    const { classes, width, terms } = this.#problem;
    const { matrix } = terms.penalty;
    const scales = this.#scales;
    const gradient = new Float64Array(point.length);
    for (let k = 0; matrix && k < classes; k++) {
      const image = multiply(
        matrix,
        scales.map((scale, j) => scale * point[k * width + j]),
      );
      gradient.set(
        multiplyTransposed(matrix, image).map((value, j) => this.#lambda * scales[j] * value),
        k * width,
      );
    }
    return gradient;
  }

  /** Writes each block of `point` into `into`, rescaled from its size to `resize(size, λ for the block)`. */
  #resized(point: Float64Array, into: Float64Array, resize: (size: number, lambda: number) => number): Float64Array {
    for (const block of this.#blocks) {
      const size = blockSize(block, point);
      const resized = size === 0 ? 0 : resize(size, this.#lambda * block.multiplier);
      for (const at of block.members) into[at] = resized === 0 ? 0 : resized * (point[at] / size);
    }
    return into;
  }

  /** The slope of the sum over blocks, taken as 0 at a kink. */
  subgradient(point: Float64Array): Float64Array {
    const { penalty } = this.#problem.terms;
    return this.#resized(point, new Float64Array(point.length), (size, lambda) => penalty.slope?.(size, lambda) ?? 0);
  }

  /** The proximal step of the sum over blocks, within the bounds. */
  prox(point: Float64Array, step: number): Float64Array {
    const { penalty } = this.#problem.terms;
    return this.project(this.#resized(point, point.slice(), (size, lambda) => penalty.prox(size, step, lambda)));
  }

  /** The nearest point within the bounds. */
  project(point: Float64Array): Float64Array {
    const { terms } = this.#problem;
    return point.map((value, at) =>
      terms.multipliers[at] === Infinity ? 0 : Math.min(Math.max(value, terms.lower(at)), terms.upper(at)),
    );
  }
}
