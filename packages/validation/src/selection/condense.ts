import { columnMoments, denseMatrix, selectRows, triangularFactor } from "@shrinkfit/linalg";
import { pick } from "@shrinkfit/linalg/internal";
import { type Rows, targetLessOffset } from "@shrinkfit/solvers/internal";
import type { Fold } from "../folds/fold.js";
import { partition } from "../folds/fold-moments.js";

/** Rows of one weight, each with its features and, last, its target. */
interface Condensed {
  points: Float64Array[];
  weight: number;
}

/** Rows with the same weight, means and covariances as the listed ones: the mean, plus and minus each row of their R. */
function condense({ x, weights }: Rows, target: Float64Array, list: Int32Array): Condensed {
  const own = weights && pick(weights, list);
  const total = own?.reduce((sum, weight) => sum + weight, 0) ?? list.length;
  if (total === 0) return { points: [], weight: 0 };
  const [features, y] = [selectRows(x, list), pick(target, list)];
  const shifts = columnMoments(features, own).means;
  const [level] = columnMoments(denseMatrix({ rows: y.length, columns: 1, values: y }), own).means;
  const { rows: size, values } = triangularFactor(features, { weights: own, shifts, last: y.map((v) => v - level) });
  const means = Float64Array.of(...shifts, level);
  const reach = Math.sqrt(size / total);
  const points = [reach, -reach].flatMap((step) =>
    Array.from(means, (_, i) => means.map((mean, j) => mean + step * values[j * size + i])),
  );
  return { points, weight: total / points.length };
}

function stack(parts: readonly Condensed[], { x: { columns }, family }: Rows): Rows {
  const points = parts.flatMap((part) => part.points);
  const rows = points.length;
  const values = new Float64Array(rows * columns);
  for (const [i, point] of points.entries()) for (let j = 0; j < columns; j++) values[j * rows + i] = point[j];
  return {
    family,
    x: denseMatrix({ rows, columns, values }),
    y: Float64Array.from(points, (point) => point[columns]),
    weights: Float64Array.from(parts.flatMap((part) => part.points.map(() => part.weight))),
  };
}

/**
 * For tall data, a few rows that give the least-squares fits of fold k's training rows. Each row is then factored once a
 * repeat instead of once a fold, and without the digits that a Gram matrix loses.
 */
export function condensedFolds(rows: Rows, folds: readonly Fold[]): ((k: number) => Rows) | undefined {
  const { columns } = rows.x;
  const tall = folds.every(({ test, train }) => !train && test.length >= 8 * (columns + 1));
  const divided = tall && folds.length > 2 ? partition(folds, rows.x.rows) : undefined;
  if (!divided) return undefined;
  const target = targetLessOffset(rows);
  const parts = divided.map(({ list }) => condense(rows, target, list));
  return (k) =>
    stack(
      parts.filter((_, other) => other !== k && divided[other].repeat === divided[k].repeat),
      rows,
    );
}
