import { column, gram, type Matrix, selectColumns } from "@shrinkfit/linalg";
import type { Penalty } from "@shrinkfit/regularizers";
import { tikhonovScales } from "@shrinkfit/solvers/internal";
import type { Studied } from "./study.js";

/** The coordinates that follow the data: the intercepts, and the coefficients that neither a kink nor a bound holds. */
export function movingCoordinates({ problem, point, lambda }: Studied): number[] {
  const { terms } = problem;
  const sticks = lambda > 0 && (terms.kinked || !terms.penalty.threshold);
  const atBound = (at: number): boolean =>
    [terms.lower(at), terms.upper(at)].some((bound) => Math.abs(point[at] - bound) <= 1e-12 * Math.abs(point[at]));
  const moving: number[] = [];
  for (let at = 0; at < point.length; at++) {
    const multiplier = terms.multipliers[at];
    const held = (sticks && multiplier > 0 && point[at] === 0) || (terms.bounded && atBound(at));
    if (multiplier < Infinity && !held) moving.push(at);
  }
  return moving;
}

/** P″(beta), from differences of the value if the penalty does not give it. */
function penaltyCurvature(penalty: Penalty, beta: number, lambda: number): number {
  if (penalty.curvature) return penalty.curvature(beta, lambda);
  const step = 1e-3 * Math.abs(beta);
  const [below, middle, above] = [beta - step, beta, beta + step].map((at) => penalty.value(at, lambda));
  const bend = below - 2 * middle + above;
  return Math.abs(bend) > 1e-12 * middle ? bend / step ** 2 : 0;
}

/** The penalty's second derivatives on some coordinates. Where it curves downward it counts as flat. */
export interface PenaltyHessian {
  diagonal: Float64Array;
  /** The entries off the diagonal, for groups and Tikhonov's matrix. */
  between?(a: number, b: number): number;
}

/** A view of the numbers that column j stores. */
function storedEntries(x: Matrix, j: number): Float64Array {
  return x.kind !== "sparse" ? column(x, j) : x.values.subarray(x.columnStarts[j], x.columnStarts[j + 1]);
}

function tikhonovHessian({ problem, lambda }: Studied, coordinates: readonly number[]): PenaltyHessian | undefined {
  const { width, features, terms } = problem;
  const { matrix } = terms.penalty;
  if (!matrix) return undefined;
  const scales = tikhonovScales(problem);
  const scale = coordinates.map((at) => (at % width < features ? Math.sqrt(lambda) * scales[at % width] : 0));
  const chosen = selectColumns(
    matrix,
    coordinates.map((at) => (at % width) % features),
  );
  let products: Float64Array | undefined;
  return {
    diagonal: Float64Array.from(scale, (factor, a) =>
      storedEntries(chosen, a).reduce((sum, value) => sum + (factor * value) ** 2, 0),
    ),
    between(a, b) {
      products ??= gram(chosen, { threads: 1 }).values;
      const sameClass = Math.floor(coordinates[a] / width) === Math.floor(coordinates[b] / width);
      return sameClass ? scale[a] * scale[b] * products[a * scale.length + b] : 0;
    },
  };
}

export function penaltyHessian(studied: Studied, coordinates: readonly number[]): PenaltyHessian {
  const tikhonov = tikhonovHessian(studied, coordinates);
  if (tikhonov) return tikhonov;
  const { problem, point, lambda } = studied;
  const { terms } = problem;
  const diagonal = new Float64Array(coordinates.length);
  // A function P of a group's norm curves by P″ along the group's direction u, and by P′/norm across it.
  const grouped = coordinates.map((at, a) => {
    const weight = lambda * terms.multipliers[at];
    if (weight === 0) return undefined;
    const block = terms.blockOf(at);
    const size = block ? block.length(Float64Array.from(block.members, (member) => point[member])) : point[at];
    diagonal[a] = Math.max(0, penaltyCurvature(terms.penalty, size, weight));
    if (!block || size === 0) return undefined;
    const across = (block.euclidean * (terms.penalty.slope?.(size, weight) ?? 0)) / size;
    const [direction, excess] = [point[at] / size, diagonal[a] - across];
    diagonal[a] = Math.max(0, across + excess * direction ** 2);
    return { first: block.members[0], direction, excess };
  });
  if (!grouped.some(Boolean)) return { diagonal };
  return {
    diagonal,
    between(a, b) {
      const [one, other] = [grouped[a], grouped[b]];
      return one && one.first === other?.first ? one.excess * one.direction * other.direction : 0;
    },
  };
}

export function hessianEntry({ diagonal, between }: PenaltyHessian, a: number, b: number): number {
  return a === b ? diagonal[a] : (between?.(a, b) ?? 0);
}
