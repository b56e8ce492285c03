import type { CurveFactor, Factor, ModelColumn, ModelTerm } from "@shrinkfit/predict";
import { placeAmong } from "@shrinkfit/predict/internal";
import {
  type GridAxis,
  knotsOf,
  levelAxis,
  levelName,
  pointCount,
  type Rows,
  tallyOf,
} from "@shrinkfit/transforms/internal";

/** Some terms of a model, added up on the grid of their one or two columns. */
export interface Grid {
  axes: GridAxis[];
  /** One for each output. */
  tables: Float64Array[];
}

// A straight line is given this many pieces, to show where its rows lie.
const LINE_BINS = 8;

const isAlongNumbers = (factor: Factor): factor is CurveFactor => factor.kind === "curve" || factor.kind === "value";
const keyOf = (factor: Factor): string =>
  JSON.stringify([factor.column, isAlongNumbers(factor) ? factor.part : undefined]);

/** The axis that these factors of one column lie along. */
function axisOf(column: ModelColumn, factors: readonly Factor[], rows: Rows): GridAxis | undefined {
  if (column.type === "text") return undefined;
  if (column.type === "category") return levelAxis(column);
  const own = new Set(factors.flatMap((factor) => (factor.kind === "curve" ? factor.knots : [])));
  const ofLine = factors.some(({ kind }) => kind === "value") || own.size === 0;
  const more = ofLine
    ? knotsOf(tallyOf(rows, column.name), column.range ?? [-Infinity, Infinity], LINE_BINS).knots
    : [];
  const knots = [...new Set([...own, ...more])].sort((a, b) => a - b);
  return knots.length > 0 ? { column, part: factors.find(isAlongNumbers)?.part, knots } : undefined;
}

/** For each of a factor's coefficients, the points of the axis where it counts, and by how much. */
function weightsOf(factor: Factor, axis: GridAxis): [point: number, weight: number][][] {
  if (!("knots" in axis)) {
    const point = axis.levels.findIndex(
      (level) => level.kind === factor.kind && levelName(level) === levelName(factor),
    );
    return [[[point, 1]]];
  }
  if (factor.kind !== "curve") return [factor.kind === "value" ? [...axis.knots.entries()] : []];
  const weights = factor.knots.map((): [number, number][] => []);
  axis.knots.forEach((value, point) => {
    const place = placeAmong(factor.knots, value);
    weights[Math.floor(place)].push([point, 1 - (place % 1)]);
    if (place % 1 > 0) weights[Math.ceil(place)].push([point, place % 1]);
  });
  return weights;
}

/** Adds a term to the grid of its columns. */
export function addTerm(
  { axes, tables }: Grid,
  { factors, coefficients }: Pick<ModelTerm, "factors" | "coefficients">,
): void {
  const [first, second = [[[0, 1]]]] = factors.map((factor, k) => weightsOf(factor, axes[k]));
  const width = axes[1] ? pointCount(axes[1]) : 1;
  coefficients.forEach((coefficient, at) => {
    const cell = Math.floor(at / tables.length);
    for (const [i, a] of first[Math.floor(cell / second.length)]) {
      for (const [j, b] of second[cell % second.length])
        tables[at % tables.length][i * width + j] += coefficient * a * b;
    }
  });
}

/** The grids of a model's columns and pairs. Every column of a pair has a grid of its own too, on at least the pair's knots. */
export function gridsOf(
  terms: readonly ModelTerm[],
  columns: ReadonlyMap<string, ModelColumn>,
  rows: Rows,
  outputs: number,
): Grid[] {
  const groups = new Map<string, { sides: Factor[][]; terms: ModelTerm[] }>();
  const add = (factors: Factor[], term?: ModelTerm): void => {
    const key = factors.map(keyOf).join();
    const group = groups.get(key) ?? { sides: factors.map(() => []), terms: [] };
    groups.set(key, group);
    for (const [k, factor] of factors.entries()) group.sides[k].push(factor);
    if (term) group.terms.push(term);
  };
  for (const term of terms) {
    add(term.factors, term);
    if (term.factors.length > 1) for (const factor of term.factors) add([factor]);
  }
  return [...groups.values()].flatMap(({ sides, terms: own }) => {
    const axes = sides.flatMap((factors) => axisOf(columns.get(factors[0].column) as ModelColumn, factors, rows) ?? []);
    if (axes.length < sides.length) return [];
    const cells = axes.reduce((count, axis) => count * pointCount(axis), 1);
    const grid = { axes, tables: Array.from({ length: outputs }, () => new Float64Array(cells)) };
    for (const term of own) addTerm(grid, term);
    return [grid];
  });
}
