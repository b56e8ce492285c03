import { axisName, type GridAxis, pointCount } from "@shrinkfit/transforms/internal";
import { addTerm, type Grid } from "./grids.js";

const ROUNDS = 10;
// Each cell counts for this share of what it would hold if its columns were independent, so that none is empty.
const SMOOTHING = 0.1;

/** The share of the rows that is nearest to each cell. */
export function nearestShares(axes: readonly GridAxis[], [first, second]: readonly Float64Array[]): Float64Array {
  const width = axes[1] ? pointCount(axes[1]) : 1;
  const shares = new Float64Array(pointCount(axes[0]) * width);
  for (let row = 0; row < first.length; row++)
    shares[Math.round(first[row]) * width + Math.round(second?.[row] ?? 0)] += 1 / first.length;
  return shares;
}

function addAlong(own: Grid, axis: GridAxis, byOutput: Float64Array[]): void {
  const at = (points: number[]): number[] => points.flatMap((point) => byOutput.map((values) => values[point]));
  if ("knots" in axis) {
    const { column, part, knots } = axis;
    addTerm(own, {
      factors: [{ kind: "curve", column: column.name, part, knots }],
      coefficients: at([...knots.keys()]),
    });
  } else
    for (const [point, level] of axis.levels.entries()) addTerm(own, { factors: [level], coefficients: at([point]) });
}

/**
 * Moves what each column of a pair does alone into that column's own grid (Lengerich and others, 2020). A curve then
 * shows the column's whole effect, and the pair only what the two do together.
 */
export function purify(pair: Grid, positions: readonly Float64Array[], grids: readonly Grid[]): void {
  const { axes, tables } = pair;
  const width = pointCount(axes[1]);
  const pointOf = (side: number, cell: number): number => (side === 0 ? Math.floor(cell / width) : cell % width);
  const margins = axes.map((axis, side) => nearestShares([axis], [positions[side]]));
  const weights = nearestShares(axes, positions).map(
    (share, cell) => share + SMOOTHING * margins[0][pointOf(0, cell)] * margins[1][pointOf(1, cell)],
  );
  const moved = margins.map((margin) => tables.map(() => new Float64Array(margin.length)));
  for (let round = 0; round < 2 * ROUNDS; round++) {
    const side = round % 2;
    tables.forEach((table, c) => {
      const means = new Float64Array(margins[side].length);
      for (let cell = 0; cell < table.length; cell++) {
        const point = pointOf(side, cell);
        means[point] += (weights[cell] * table[cell]) / ((1 + SMOOTHING) * margins[side][point] || 1);
      }
      for (let cell = 0; cell < table.length; cell++) table[cell] -= means[pointOf(side, cell)];
      for (const [point, mean] of means.entries()) moved[side][c][point] += mean;
    });
  }
  axes.forEach((axis, side) => {
    const isOwn = ({ axes: [one, other] }: Grid): boolean =>
      !other && one.column === axis.column && axisName(one) === axisName(axis);
    addAlong(grids.find(isOwn) as Grid, axis, moved[side]);
  });
}
