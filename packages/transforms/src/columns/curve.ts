import { failure, text } from "@shrinkfit/core";
import type { NumberColumn } from "@shrinkfit/predict";
import { expressTable, type KnotAxis, lookUp, positionsOn } from "../shapes/grid.js";
import { knotsOf } from "../shapes/knots.js";
import { rampFactor, rampsOn } from "../shapes/ramps.js";
import { mergeTallies, type Tally, tallyOf } from "../shapes/tally.js";
import type { ColumnKind, ColumnState, FeatureInfo } from "./kind.js";
import { NUMBER, type NumberState } from "./number.js";

export interface CurveState extends ColumnState {
  kind: "curve";
  /** How the column is read, and which indicators follow the ramps. */
  number: NumberState;
  knots: number[];
}

export interface CurveSettings {
  /** Keeps the curve from falling, or from rising. */
  direction?: keyof typeof BOUNDS;
  /** The number of straight pieces; by default 8 to 32, by the number of rows. */
  bins?: number;
}

type Options = Partial<Record<"curves" | "increasing" | "decreasing", readonly string[]>>;

// Ramps rise, so the sign of their coefficients is that of the curve's slope.
const BOUNDS = { increasing: { lower: 0 }, decreasing: { upper: 0 } };
// More rows support more bins, until their ramps cost more than they give.
const binsFor = (rows: number): number => (rows < 500 ? 8 : rows < 5000 || rows > 200_000 ? 16 : 32);

export function knotAxis(number: NumberState, knots: number[]): KnotAxis {
  return { column: NUMBER.express(number).columns[0] as NumberColumn, knots };
}

/** A number as a sum of ramps between its quantiles, which stays level beyond them. */
export const CURVE: ColumnKind<CurveState | NumberState, Tally | undefined, CurveSettings, Options> = {
  name: "curve",
  requests({ curves = [], increasing = [], decreasing = [] }) {
    const both = increasing.find((column) => decreasing.includes(column));
    if (both !== undefined) {
      const message = text`${{ column: both }} cannot be both ${{ option: "increasing" }} and ${{ option: "decreasing" }}`;
      throw failure("conflicting-roles", message);
    }
    const asked = (option: keyof Options, columns: readonly string[], direction?: CurveSettings["direction"]) =>
      columns.map((column) => ({ option, columns: [column], settings: { direction } }));
    // The last request for a column is the one that counts.
    return [
      ...asked("curves", curves),
      ...asked("increasing", increasing, "increasing"),
      ...asked("decreasing", decreasing, "decreasing"),
    ];
  },

  sums: {
    of: (rows, [column], [{ numbers }]) => numbers && tallyOf(rows, column),
    merge: (a, b) => (a && b ? mergeTallies(a, b) : (a ?? b)),
  },

  learn({ sums, ...evidence }) {
    const { rows, statistics, settings } = evidence;
    const { name, type, missing } = statistics[0];
    const { direction, bins = binsFor(rows) } = settings;
    if (type === "category" && missing < rows) {
      const message = text`${{ option: direction ?? "curves" }} needs numbers or dates, but ${{ column: name }} is a category`;
      throw failure("not-numbers", message);
    }
    const plain = NUMBER.learn({ ...evidence, sums: undefined });
    const number = plain.state;
    const knots = number && sums ? knotsOf(sums, number.range, bins).knots : [];
    if (!number || knots.length < 2) return plain;
    const ramps = rampsOn(knots, type === "date").map(
      (ramp): FeatureInfo => ({
        name: `${name}[${ramp.label}]`,
        density: 1,
        penaltyFactor: rampFactor(ramp),
        ...(direction && BOUNDS[direction]),
      }),
    );
    const indicators = plain.features.slice(1).map((feature) => ({ ...feature, marksGaps: false }));
    return {
      ...plain,
      state: { kind: "curve", name, type: number.type, number, knots },
      features: [...ramps, ...indicators],
      detail: `${plain.detail}; ${direction ? `a curve that is ${direction},` : "a curve"} on ${knots.length} knots`,
    };
  },

  encode(state, rows) {
    const { number, knots } = state as CurveState;
    const positions = [positionsOn(knotAxis(number, knots), rows)];
    const ramps = rampsOn(knots).map(({ values }) => ({ values: lookUp(values, positions) }));
    return [...ramps, ...NUMBER.encode(number, rows).slice(1)];
  },

  express(state) {
    const { number, knots } = state as CurveState;
    const { columns, features } = NUMBER.express(number);
    const ramps = rampsOn(knots).map(({ values }) => expressTable([knotAxis(number, knots)], values));
    return { columns, features: [...ramps, ...features.slice(1)] };
  },
};
