import type { ModelColumn } from "@shrinkfit/predict";
import type { DatePart } from "@shrinkfit/predict/internal";
import { kindOf, knotsOf, type Rows, tallyOf } from "@shrinkfit/transforms/internal";
import type { Plan } from "../features/plan.js";
import { cycleSide, levelSide, numberSide, type Side, spikeSide } from "./sides.js";

/** A column, or a part of a date, that may get a curve or be one of a pair. */
export interface Input {
  /** The position of its column in the plan. */
  use: number;
  column: ModelColumn;
  /** Whether it is a number with more than two values. */
  bends: boolean;
  /** The slots of the column's features that its curve stands in for. */
  replaces: number[];
  /** Its functions on about so many bins or levels. A curve's include the straight line. */
  side(bins: number, ofCurve?: boolean): Side;
  /** Its functions on each value, if those are few and repeat. */
  spikes?(): Side;
}

// A column that is 0 in nearly all rows has too few others to bend, and a file may have millions of them.
const LEAST_DENSITY = 0.02;
const MOST_SPIKES = 256;
const ROWS_PER_SPIKE = 10;

function remembered(make: (bins: number, ofCurve: boolean) => Side): Input["side"] {
  const made = new Map<number, Side>();
  return (bins, ofCurve = false) => {
    const key = ofCurve ? -bins : bins;
    if (!made.has(key)) made.set(key, make(bins, ofCurve));
    return made.get(key) as Side;
  };
}

function inputsIn(plan: Plan, use: number, rows: Rows): Input[] {
  const { features: infos, statistics } = plan.used[use];
  if (statistics.type === "sparse" && infos[0].density < LEAST_DENSITY) return [];
  const state = plan.columns[use];
  const {
    columns: [column],
    features,
  } = kindOf(state).express(state);
  if (column.type === "text") return [];
  if (column.type === "category") {
    return [{ use, column, bends: false, replaces: [], side: remembered((most) => levelSide(column, rows, most)) }];
  }
  const tally = tallyOf(rows, column.name);
  const { length } = knotsOf(tally, column.range ?? [-Infinity, Infinity], 2).knots;
  const slots = new Map<DatePart | undefined, number[]>();
  features.forEach(({ factors: [factor] }, slot) => {
    if (factor.kind === "value" || factor.kind === "curve")
      slots.set(factor.part, [...(slots.get(factor.part) ?? []), slot]);
  });
  return (length < 2 ? [] : [...slots]).map(([part, own]) => {
    const bends = part !== undefined || (infos[0].takesPowers ?? true);
    const side = remembered((bins, ofCurve) =>
      part ? cycleSide(column, part, rows, bins) : numberSide(column, tally, rows, bins, ofCurve),
    );
    const repeats = tally.values.length <= Math.min(MOST_SPIKES, rows.count / ROWS_PER_SPIKE);
    const spikes = remembered(() => spikeSide(column, tally, rows));
    return {
      use,
      column,
      bends,
      replaces: bends ? own : [],
      side,
      spikes: bends && !part && repeats ? () => spikes(0) : undefined,
    };
  });
}

/** The inputs of those of the plan's columns that are `wanted`. Nothing here looks at the target. */
export function listInputs(plan: Plan, rows: Rows, wanted: (use: number) => boolean): Input[] {
  return plan.used.flatMap(({ inputs }, use) => (wanted(use) && inputs.length === 1 ? inputsIn(plan, use, rows) : []));
}
