import type { SparseMatrix } from "@shrinkfit/linalg/internal";
import type { CategoryColumn, NumberColumn } from "@shrinkfit/predict";
import { DATE_PARTS, type DatePart } from "@shrinkfit/predict/internal";
import {
  assemble,
  type GridAxis,
  knotsOf,
  levelAxis,
  pointCount,
  positionsOn,
  type Rows,
  type Tally,
} from "@shrinkfit/transforms/internal";

/**
 * Functions of one column, from which curves and pairs are summed. Those of a number are cosines, which are nearly
 * uncorrelated, so that conjugate gradients need few steps. The quicker a cosine, the smaller it is expected to be.
 */
export interface Side {
  axis: GridAxis;
  positions: Float64Array;
  /** A column for each function, with its value at each point of the axis. */
  basis: SparseMatrix;
  /** How often each function turns along the axis; 1 for a level. */
  frequencies: number[];
  /** The variance of each over the rows, and a little more, so that what few rows hold is not magnified. */
  spreads: number[];
}

const LEAST_SPREAD = 0.02;
// The straight line counts as far slower than any cosine, so a curve bends only where the rows ask for it.
const LINE_FREQUENCY = 0.25;
const HOURS = 24;

interface Wave {
  frequency: number;
  values: number[];
}

const counting = (length: number): number[] => Array.from({ length }, (_, k) => k);

/** The share of the rows that counts for each point. */
export function sharesAt(positions: Float64Array, points: number): number[] {
  const shares = new Float64Array(points + 1);
  for (const position of positions) {
    const below = Math.floor(position);
    shares[below] += (below + 1 - position) / positions.length;
    shares[below + 1] += (position - below) / positions.length;
  }
  return Array.from(shares.subarray(0, points));
}

function sideOf(axis: GridAxis, positions: Float64Array, waves: Wave[]): Side {
  const rows = pointCount(axis);
  const shares = sharesAt(positions, rows);
  const meanOf = (values: number[]): number => values.reduce((sum, value, k) => sum + value * shares[k], 0);
  // Products of centred functions say what two columns do together, and little of what each does alone.
  const functions = waves.map(({ values }) => {
    const mean = "knots" in axis ? meanOf(values) : 0;
    return values.map((value) => value - mean);
  });
  const vectors = functions.map((values) => ({ values: Float64Array.from(values) }));
  return {
    axis,
    positions,
    basis: assemble(vectors, { kind: "sparse", rows, columns: waves.length }) as SparseMatrix,
    frequencies: waves.map(({ frequency }) => frequency),
    spreads: functions.map((values) => meanOf(values.map((value) => value * value)) + LEAST_SPREAD),
  };
}

/** From 0 at the first to 1 at the last. */
const stretched = (values: number[]): number[] =>
  values.map((value) => (value - values[0]) / (values[values.length - 1] - values[0]));

/**
 * The cosines run along the mean of three scales: the values, their ranks, and the knots. So a long tail, a crowded
 * middle and the step away from a value that many rows share all get their part.
 */
export function numberSide(column: NumberColumn, tally: Tally, rows: Rows, bins: number, withLine: boolean): Side {
  const { knots, ranks } = knotsOf(tally, column.range ?? [-Infinity, Infinity], bins);
  const scales = [knots, ranks, counting(knots.length)].map(stretched);
  const along = knots.map((_, k) => (scales[0][k] + scales[1][k] + scales[2][k]) / 3);
  const waves = counting(knots.length - 1).map((k) => ({
    frequency: k + 1,
    values: along.map((place) => Math.cos(Math.PI * (k + 1) * place)),
  }));
  if (withLine && knots.length > 2)
    waves.push({ frequency: LINE_FREQUENCY, values: scales[0].map((place) => 4 * place) });
  const axis = { column, knots };
  return sideOf(axis, positionsOn(axis, rows), waves);
}

/** A spike at each value of a column, for a few values that do something of their own, such as a round sum. */
export function spikeSide(column: NumberColumn, tally: Tally, rows: Rows): Side {
  const { knots } = knotsOf(tally, column.range ?? [-Infinity, Infinity], tally.values.length);
  const waves = knots.map((own) => ({ frequency: 1, values: knots.map((knot) => Number(knot === own)) }));
  const axis = { column, knots };
  return sideOf(axis, positionsOn(axis, rows), waves);
}

/** Sines and cosines around a part of a date, whose ends therefore meet. */
export function cycleSide(column: NumberColumn, part: DatePart, rows: Rows, bins: number): Side {
  const { period, scale, whole } = DATE_PARTS[part];
  const length = period * scale;
  const steps = whole ? length : bins > HOURS / 2 ? HOURS : HOURS / 2;
  const knots = counting(whole ? steps : steps + 1).map((k) => (k * length) / steps);
  const waves = counting(steps - 1).map((k) => {
    const turns = 1 + (k >> 1);
    const wave = k % 2 === 0 ? Math.cos : Math.sin;
    return { frequency: turns, values: knots.map((_, knot) => wave((2 * Math.PI * turns * (knot % steps)) / steps)) };
  });
  const axis = { column, part, knots };
  return sideOf(axis, positionsOn(axis, rows), waves);
}

/** The indicators of the `most` commonest levels, the commonest first; or for two levels, their contrast. */
export function levelSide(column: CategoryColumn, rows: Rows, most: number): Side {
  const all = levelAxis(column);
  const shares = sharesAt(positionsOn(all, rows), pointCount(all));
  const common = [...all.levels.keys()].sort((a, b) => shares[b] - shares[a]).slice(0, most);
  const axis = { column, levels: common.map((k) => all.levels[k]) };
  const points = counting(pointCount(axis));
  const waves =
    common.length === 2
      ? [{ frequency: 1, values: [-shares[common[1]], shares[common[0]], 0] }]
      : common.map((_, k) => ({ frequency: 1, values: points.map((point) => Number(point === k)) }));
  return sideOf(axis, positionsOn(axis, rows), waves);
}
