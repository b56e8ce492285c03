import { multiply, multiplyTransposed } from "@shrinkfit/linalg";
import { pick } from "@shrinkfit/linalg/internal";
import { BlockNorm } from "../outer/block-norm.js";
import type { StandardizedProblem } from "./standardized.js";

/** A coordinate, or a group, that the penalty acts on. */
interface PenaltyBlock {
  norm: BlockNorm;
  /** What λ is multiplied by. */
  multiplier: number;
}

function penaltyBlocks({ terms }: StandardizedProblem): PenaltyBlock[] {
  return [...terms.multipliers].flatMap((multiplier, at) => {
    const norm = terms.blockOf(at) ?? new BlockNorm([at], 0, 1);
    return multiplier > 0 && multiplier < Infinity && norm.members[0] === at ? { norm, multiplier } : [];
  });
}

/** What a penalty is a function of: a coefficient, or the norm of a group. */
function sizeOf(norm: BlockNorm, point: Float64Array): number {
  return norm.members.length === 1 ? point[norm.members[0]] : norm.of(pick(point, norm.members));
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
      (sum, block) => sum + penalty.value(sizeOf(block.norm, point), this.#lambda * block.multiplier),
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

  /** The slope of the sum over blocks, taken as 0 at a kink. */
  subgradient(point: Float64Array): Float64Array {
    const { penalty } = this.#problem.terms;
    const slopes = new Float64Array(point.length);
    for (const { norm, multiplier } of this.#blocks) {
      const size = sizeOf(norm, point);
      if (size === 0) continue;
      const slope = (penalty.slope?.(size, this.#lambda * multiplier) ?? 0) * Math.sign(size);
      const length = norm.length(pick(point, norm.members));
      for (const at of norm.members)
        slopes[at] = slope * ((norm.euclidean * point[at]) / length + norm.absolute * Math.sign(point[at]));
    }
    return slopes;
  }

  /** The proximal step of the sum over blocks, within the bounds. */
  prox(point: Float64Array, step: number): Float64Array {
    const { penalty } = this.#problem.terms;
    const moved = point.slice();
    for (const { norm, multiplier } of this.#blocks) {
      const { members } = norm;
      if (members.length === 1) moved[members[0]] = penalty.prox(point[members[0]], step, this.#lambda * multiplier);
      else {
        const values = pick(point, members);
        norm.prox(values, penalty, step, this.#lambda * multiplier);
        for (const [m, at] of members.entries()) moved[at] = values[m];
      }
    }
    return this.project(moved);
  }

  /** The nearest point within the bounds. */
  project(point: Float64Array): Float64Array {
    const { terms } = this.#problem;
    return point.map((value, at) =>
      terms.multipliers[at] === Infinity ? 0 : Math.min(Math.max(value, terms.lower(at)), terms.upper(at)),
    );
  }
}
