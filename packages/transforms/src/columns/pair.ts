import { counted, failure, text } from "@shrinkfit/core";
import type { CategoryColumn } from "@shrinkfit/predict";
import { placeAmong } from "@shrinkfit/predict/internal";
import { expressTable, type GridAxis, levelAxis, levelName, lookUp, pointCount, positionsOn } from "../shapes/grid.js";
import { knotsOf } from "../shapes/knots.js";
import { rampFactor, rampsOn } from "../shapes/ramps.js";
import { mergeTallies, type Tally, tallyOf } from "../shapes/tally.js";
import { nonZeros, times, type Vector } from "../vector.js";
import { CATEGORY } from "./category.js";
import { knotAxis } from "./curve.js";
import { type ColumnKind, type ColumnState, type Evidence, leftOut } from "./kind.js";
import { NUMBER } from "./number.js";

/** One of the two columns, with the functions of it that are multiplied. */
interface Side {
  axis: GridAxis;
  functions: { label: string; values: number[]; density: number; penaltyFactor: number }[];
}

export interface PairState extends ColumnState {
  kind: "pair";
  sides: Side[];
}

export interface PairSettings {
  /** The number of straight pieces along a column of numbers; by default 4 or 8, by the number of rows. */
  bins?: number;
}

type Tallies = (Tally | undefined)[];
type Options = {
  pairs?: readonly (readonly [string, string])[];
  increasing?: readonly string[];
  decreasing?: readonly string[];
};

const MOST_TERMS = 2000;
const MOST_LEVELS = 1000;
const binsFor = (rows: number): number => (rows < 2000 || rows > 100_000 ? 4 : 8);

function tooMany(columns: readonly { name: string }[], count: number, noun: string, limit: number): Error {
  const [a, b] = columns.map(({ name }) => ({ column: name }));
  const remedy = text`pool rare levels with ${{ option: "minLevelRows" }}`;
  const message = text`the pair of ${a} and ${b} would have ${counted(count, noun)}, and the limit is ${limit}; ${remedy}`;
  return failure("too-many-terms", message, RangeError);
}

/** Ramps are centred, so that their products say what the two columns do together and little of what each does alone. */
function numberSide(evidence: Evidence<undefined, PairSettings>, tally: Tally): Side | undefined {
  const { state } = NUMBER.learn(evidence);
  if (!state) return undefined;
  const { knots } = knotsOf(tally, state.range, evidence.settings.bins ?? binsFor(evidence.rows));
  if (knots.length < 2) return undefined;
  const positions = [Float64Array.from(tally.values, (value) => placeAmong(knots, value))];
  const total = tally.counts.reduce((sum, count) => sum + count);
  const functions = rampsOn(knots, state.type === "date").map((ramp) => {
    const mean = lookUp(ramp.values, positions).reduce((sum, value, k) => sum + value * tally.counts[k], 0) / total;
    const values = ramp.values.map((value) => value - mean);
    return { label: `${state.name}[${ramp.label}]`, values, density: 1, penaltyFactor: rampFactor(ramp) };
  });
  return { axis: knotAxis(state, knots), functions };
}

function categorySide(
  evidence: Evidence<undefined, PairSettings>,
  pair: readonly { name: string }[],
): Side | undefined {
  const { state } = CATEGORY.learn(evidence);
  if (!state) return undefined;
  const axis = levelAxis(CATEGORY.express(state).columns[0] as CategoryColumn);
  if (axis.levels.length > MOST_LEVELS) throw tooMany(pair, axis.levels.length, "level", MOST_LEVELS);
  const functions = axis.levels.map((level, point) => ({
    label: `${state.name}=${levelName(level)}`,
    values: Array.from({ length: pointCount(axis) }, (_, other) => Number(other === point)),
    density: 1 / axis.levels.length,
    penaltyFactor: 1,
  }));
  return { axis, functions };
}

function products<Item, Product>([first, second]: Item[][], multiply: (a: Item, b: Item) => Product): Product[] {
  return first.flatMap((a) => second.map((b) => multiply(a, b)));
}

/** What two columns do together: every product of a ramp or level of one with a ramp or level of the other. */
export const PAIR: ColumnKind<PairState, Tallies, PairSettings, Options> = {
  name: "pair",
  requests: ({ pairs = [], increasing = [], decreasing = [] }) =>
    pairs.map(([a, b]) => {
      if (a === b)
        throw failure("bad-option", text`${{ option: "pairs" }} needs two columns, but has ${{ column: a }} twice`);
      const column = [...increasing, ...decreasing].find((name) => name === a || name === b);
      if (column !== undefined) {
        const option = increasing.includes(column) ? "increasing" : "decreasing";
        throw failure(
          "conflicting-roles",
          text`${{ column }} would not stay ${{ option }} in one of the ${{ option: "pairs" }}`,
        );
      }
      return { option: "pairs", columns: [a, b], settings: {} };
    }),

  sums: {
    of: (rows, columns, statistics) => columns.map((column, k) => statistics[k].numbers && tallyOf(rows, column)),
    merge: (sums, more) =>
      sums.map((tally, k) => (tally && more[k] ? mergeTallies(tally, more[k]) : (tally ?? more[k]))),
  },

  learn({ statistics, sums, settings, ofColumns, ...counts }) {
    const sides = statistics.flatMap((own, k) => {
      const evidence = { ...counts, statistics: [own], sums: undefined, settings: { ...settings, ...ofColumns?.[k] } };
      return (sums[k] ? numberSide(evidence, sums[k]) : categorySide(evidence, statistics)) ?? [];
    });
    if (sides.length < 2) return leftOut("a pair, one of whose columns is constant or left out");
    const functions = sides.map((side) => side.functions);
    const count = functions[0].length * functions[1].length;
    if (count > MOST_TERMS) throw tooMany(statistics, count, "term", MOST_TERMS);
    const name = statistics.map((own) => own.name).join(" × ");
    return {
      state: { kind: "pair", name, type: sides[0].axis.column.type, sides },
      features: products(functions, (f, g) => ({
        name: `${f.label}*${g.label}`,
        density: f.density * g.density,
        penaltyFactor: 1.2 * Math.sqrt(f.penaltyFactor * g.penaltyFactor),
      })),
      detail: `a pair, with ${counted(count, "term")}`,
    };
  },

  encode({ sides }, rows) {
    const vectors = sides.map(({ axis, functions }) => {
      const positions = [positionsOn(axis, rows)];
      return functions.map(({ values, density }): Vector => {
        const vector = { values: lookUp(values, positions) };
        return density < 1 ? nonZeros(vector) : vector;
      });
    });
    return products(vectors, times);
  },

  express({ sides }) {
    const axes = sides.map(({ axis }) => axis);
    const features = products(
      sides.map(({ functions }) => functions),
      (f, g) =>
        expressTable(
          axes,
          products([f.values, g.values], (a, b) => a * b),
        ),
    );
    return { columns: axes.map(({ column }) => column), features };
  },
};
