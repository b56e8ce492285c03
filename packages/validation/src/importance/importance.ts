import { checkOptionNames } from "@shrinkfit/core";
import { asMatrix, columnMoments, type Matrix, type MatrixInput, range } from "@shrinkfit/linalg/internal";
import { type AnyFit, type FitOptions, predictLink, type Target } from "@shrinkfit/solvers";
import { checkResponse, FIT_OPTIONS, type Rows, selectResponse } from "@shrinkfit/solvers/internal";
import { derivatives, total } from "../derivatives.js";
import { type Coefficients, type Direction, listDirections, valuesAlong } from "./directions.js";
import { Projection } from "./projection.js";
import { type Bendable, withRamps } from "./ramps.js";
import { type FittedRows, rises } from "./rise.js";
import { sampleOf } from "./sample.js";
import { standIns } from "./stand-ins.js";
import { withTwins } from "./twins.js";

const MOST_DIRECTIONS = 200;
/** As many rows are read as keep the directions' Gram matrix within this many products, and within these limits. */
const MOST_WORK = 1e8;
const [FEWEST_ROWS, MOST_ROWS] = [3000, 6000];
/** With many outputs, the rows are fewer still. */
const MOST_LINKS = 30_000;
/** Rows that the fit is sure of keep this share of the mean weight, since a removal may unsettle them. */
const SURE_ROWS = 0.02;

/** The options of the fit, and how its features come from columns. */
export interface ImportanceOptions extends FitOptions {
  /** For each feature, the columns that it is made from, in rising order. By default each is a column of its own. */
  columnsOf?: readonly (readonly number[])[];
  /** For a model that learned its columns' curves, and would learn others in a refit. */
  bendable?: Bendable;
}

/** What a column, or a pair of them, is worth to a fit. */
export interface Importance {
  /** One column, or the several that some features are made from together. */
  columns: readonly number[];
  /** About how much the mean deviance rises in a refit without the features that are made from all of `columns`. */
  importance: number;
  /** A column that can stand in for this one, and the reverse. */
  twin?: number;
  /** For a twin: it and all that are linked to it as twins, and the rise without them all. */
  together?: { columns: number[]; importance: number };
}

/** How much a change of each row's η matters: its weight times the loss's curvature, over all outputs. */
function rowWeights({ x, weights, family }: Rows, curvature: Float64Array): Float64Array {
  const own = weights ?? new Float64Array(x.rows).fill(1);
  if (family.quadratic || !family.traits.curved) return own;
  const floor = (SURE_ROWS * total(curvature)) / total(own) || 1;
  const sums = own.map((weight) => floor * weight);
  for (let at = 0; at < curvature.length; at++) sums[at % x.rows] += curvature[at];
  return sums;
}

/** The directions, the largest first, with the variance that each adds to η if its features are not correlated. */
function bySize(x: Matrix, directions: readonly Direction[]): (Direction & { variance: number })[] {
  const { sds } = columnMoments(x);
  const squares = (values: number[]): number => total(values.map((value) => value * value));
  return directions
    .map((one) => ({
      ...one,
      variance: squares(one.amounts) * squares(one.features.map((j, k) => one.scales[k] * sds[j])),
    }))
    .sort((a, b) => b.variance - a.variance);
}

/** What a direction is removed with: each of its columns, and those together if they are several. */
function ownersOf({ columns }: Direction): (readonly number[])[] {
  return columns.length > 1 ? [columns, ...columns.map((column) => [column])] : [columns];
}

function measure(fitted: FittedRows, projection: Projection, beyond: ReturnType<typeof bySize>): Importance[] {
  const owners = new Map<string, { columns: readonly number[]; gone: number[]; variance: number }>();
  const entriesOf = (direction: Direction): { gone: number[]; variance: number }[] =>
    ownersOf(direction).map((columns) => {
      const entry = owners.get(String(columns)) ?? { columns, gone: [], variance: 0 };
      owners.set(String(columns), entry);
      return entry;
    });
  for (const [a, direction] of projection.directions.entries())
    for (const { gone } of entriesOf(direction)) gone.push(a);
  const projected = [...owners.values()];
  for (const direction of beyond) for (const entry of entriesOf(direction)) entry.variance += direction.variance;

  const removals = projected.map(({ gone }) => projection.remove(gone));
  const { values, perVariance } = rises(fitted, projection, removals);
  // Directions that found no room count by their size, less the share that is typically made up.
  const shares = removals.flatMap(({ added, lost }) => (added > 0 ? lost / added : [])).sort((a, b) => a - b);
  const perSize = perVariance * (shares[shares.length >> 1] ?? 1);
  const singles = new Map(projected.flatMap(({ columns, gone }) => (columns.length > 1 ? [] : [[columns[0], gone]])));
  return Array.from(owners.values(), ({ columns, gone, variance }, k) => ({
    columns,
    importance: (values[k] ?? 0) + perSize * variance,
    twin: columns.length === 1 && removals[k] ? projection.twinOf(removals[k], gone, singles) : undefined,
  }));
}

/**
 * How much worse a fit gets without each of its columns, the most important first. One that is absent has no importance.
 * In place of a refit, the other features make up for the column by least squares, with those at 0 that resemble it.
 * For least squares on up to 3,000 rows and 200 features, that is exact. More rows are sampled.
 *
 * @example
 * columnImportance(x, y, fit(x, y, { lambda: 0.1 }))[0]; // { columns: [3], importance: 1.7 }
 */
export function columnImportance(
  x: MatrixInput,
  y: Target,
  fit: AnyFit,
  options: ImportanceOptions = {},
): Importance[] {
  checkOptionNames("columnImportance", options, [...FIT_OPTIONS, "lambda", "columnsOf", "bendable"]);
  const matrix = asMatrix(x);
  const outputs = [fit.coefficients].flat() as Float64Array[];
  const columnsOf = options.columnsOf ?? Array.from(outputs[0], (_, j) => [j]);
  const coefficients: Coefficients = { outputs, columnsOf };
  const active = [...range(matrix.columns)].filter((j) => outputs.some((output) => output[j] !== 0));
  if (active.length === 0) return [];

  const { bendable } = options;
  const size = Math.min(bendable ? Infinity : active.length, MOST_DIRECTIONS);
  const affordable = Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, MOST_WORK / size ** 2));
  const { chosen, x: sample } = sampleOf(
    matrix,
    Math.floor(Math.min(affordable, Math.max(MOST_LINKS / outputs.length, FEWEST_ROWS / 3))),
  );
  const rows = {
    ...selectResponse(checkResponse(y, matrix.rows, { ...options, family: fit.family }), chosen),
    x: sample,
  };
  // With as many directions as rows, anything could be made up.
  const room = Math.min(MOST_DIRECTIONS, Math.ceil((fit.lambda > 0 ? 0.5 : 0.9) * rows.x.rows));
  const ranked = bySize(rows.x, listDirections(coefficients, active, room));
  const directions: Direction[] = ranked.slice(0, room);
  if (active.length < matrix.columns) directions.push(...standIns(rows.x, coefficients, directions).slice(0, room / 2));

  const link = predictLink(fit, rows.x, { offset: rows.offset });
  const { gradient, curvature } = derivatives(rows, link);
  const own = { directions, values: valuesAlong(rows.x, directions) };
  const columns = new Set(bendable && [...directions.flatMap((one) => one.columns), ...columnsOf.flat()]);
  const free = bendable ? withRamps(own, columns, (column) => bendable(column, chosen), room / 2) : own;
  const projection = new Projection(free.directions, free.values, rowWeights(rows, curvature));
  const fitted = { rows, link, gradient };
  return withTwins(measure(fitted, projection, ranked.slice(room)), fitted, projection).sort(
    (a, b) => b.importance - a.importance,
  );
}
