import type { Model, ModelTerm, TextColumn } from "@shrinkfit/predict";
import {
  addScaled,
  axisName,
  type GridAxis,
  kindOf,
  levelName,
  lookUp,
  partName,
  pointCount,
  positionsOn,
  type Rows,
  type TextState,
} from "@shrinkfit/transforms/internal";
import { evenSample, rowsOf, type Sample } from "../data/sample.js";
import type { Shape, ShapeAxis } from "../types/shapes.js";
import { type Grid, gridsOf } from "./grids.js";
import { nearestShares, purify } from "./purify.js";

const MOST_ROWS = 5000;
// A model with more columns than this is no easier to read by its shapes than by its terms.
const MOST_COLUMNS = 1000;
const MOST_WORDS = 40;
const DAY = 86_400_000;

function meanAndVariance(values: Float64Array): [mean: number, variance: number] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return [mean, values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length];
}

const importanceOf = (variances: number[]): number => Math.sqrt(variances.reduce((a, b) => a + b) / variances.length);

function describeAxis(axis: GridAxis, positions: Float64Array): ShapeAxis {
  const { name: column, type } = axis.column;
  const shares = Array.from(nearestShares([axis], [positions]));
  if (!("knots" in axis))
    return { type: "level", column, points: axis.levels.map(levelName), shares: shares.slice(0, -1) };
  if (axis.part) return { type: "number", column, part: partName(axis.part), points: axis.knots, shares };
  if (type === "date")
    return { type: "number", column, points: axis.knots.map((days) => days * DAY), dates: true, shares };
  return { type: "number", column, points: axis.knots, shares };
}

function describeGrid({ axes, tables }: Grid, positions: Float64Array[], rows: Rows, ofGap?: ModelTerm): Shape {
  const width = axes[1] ? pointCount(axes[1]) : 1;
  const described = axes.map((axis, k) => describeAxis(axis, positions[k]));
  const isShown = (cell: number): boolean =>
    Math.floor(cell / width) < described[0].points.length && cell % width < (described[1]?.points.length ?? 1);
  const gaps = ofGap && rows.numbers(axes[0].column.name).values.map((cell) => Number(Number.isNaN(cell)));
  const added = tables.map((table, c) => {
    const values = lookUp(table, positions, width);
    if (gaps) addScaled(values, ofGap.coefficients[c], { values: gaps });
    return values;
  });
  const moments = added.map(meanAndVariance);
  const gap = gaps?.indexOf(1) ?? -1;
  return {
    name: axes.map(axisName).join(" × "),
    axes: described,
    values: tables.map((table, c) =>
      Array.from(table, (value) => value - moments[c][0]).filter((_, cell) => isShown(cell)),
    ),
    ...(gap >= 0 && { missing: added.map((values, c) => values[gap] - moments[c][0]) }),
    importance: importanceOf(moments.map(([, variance]) => variance)),
  };
}

/** The words that move the most, each with its coefficient. */
function describeText(column: TextColumn, { terms, intercepts }: Model, rows: Rows): Shape {
  const vectors = kindOf({ kind: "text" }).encode({ ...column, kind: "text", indicator: false } as TextState, rows);
  const places = new Map(column.words.map((word, at) => [word, at]));
  const added = intercepts.map(() => new Float64Array(rows.count));
  const words = terms.flatMap(({ factors: [factor], coefficients }) => {
    if (factor.kind !== "word" || factor.column !== column.name) return [];
    const vector = vectors[places.get(factor.word) as number];
    for (const [c, sums] of added.entries()) addScaled(sums, coefficients[c], vector);
    const size = Math.hypot(...coefficients) * Math.sqrt(vector.values.reduce((sum, value) => sum + value * value, 0));
    return [{ word: factor.word, coefficients, size, share: vector.values.length / rows.count }];
  });
  const telling = words.sort((a, b) => b.size - a.size).slice(0, MOST_WORDS);
  return {
    name: column.name,
    axes: [
      {
        type: "word",
        column: column.name,
        points: telling.map(({ word }) => word),
        shares: telling.map(({ share }) => share),
      },
    ],
    values: intercepts.map((_, c) => telling.map(({ coefficients }) => coefficients[c])),
    importance: importanceOf(added.map((sums) => meanAndVariance(sums)[1])),
  };
}

/** Whether a model has terms that mean little one by one. */
export function hasShapes({ terms }: Model): boolean {
  return terms.some(({ factors }) => factors.some(({ kind }) => kind === "curve" || kind === "word"));
}

/** What each column and pair adds to the link, over some training rows. A model of polynomials, or of very many columns, has none. */
export function shapesOf(model: Model, sample: Sample): Shape[] | undefined {
  const { terms, intercepts } = model;
  const used = new Set(terms.flatMap(({ factors }) => factors.map(({ column }) => column)));
  const hasNoGrid = ({ factors }: ModelTerm): boolean =>
    factors.length > 2 || factors.some(({ kind }) => kind === "polynomial");
  if (used.size > MOST_COLUMNS || terms.some(hasNoGrid)) return undefined;
  const rows = rowsOf({ sample: evenSample(sample, MOST_ROWS) });
  const grids = gridsOf(terms, new Map(model.columns.map((column) => [column.name, column])), rows, intercepts.length);
  const known = new Map<string, Float64Array>();
  const positions = grids.map(({ axes }) =>
    axes.map((axis) => {
      const key = JSON.stringify([axisName(axis), "knots" in axis && axis.knots]);
      if (!known.has(key)) known.set(key, positionsOn(axis, rows));
      return known.get(key) as Float64Array;
    }),
  );
  for (const [g, grid] of grids.entries()) if (grid.axes.length > 1) purify(grid, positions[g], grids);
  const ofGaps = new Map(
    terms.flatMap((term) =>
      term.factors.length === 1 && term.factors[0].kind === "missing" ? [[term.factors[0].column, term]] : [],
    ),
  );
  const shapes = grids.map((grid, g) => {
    const [axis, other] = grid.axes;
    const isOwnValue = !other && "knots" in axis && !axis.part;
    return describeGrid(grid, positions[g], rows, isOwnValue ? ofGaps.get(axis.column.name) : undefined);
  });
  const texts = model.columns.flatMap((column) => (column.type === "text" ? [describeText(column, model, rows)] : []));
  return [...shapes, ...texts].filter(({ importance }) => importance > 0).sort((a, b) => b.importance - a.importance);
}
