import { counted, failure, text } from "@shrinkfit/core";
import { type DatePart, datePart, YEAR } from "@shrinkfit/predict/internal";
import { fillMissing, missingIndicator } from "../impute.js";
import { denseValues, type Vector, vectorsByRow } from "../vector.js";
import { type ColumnKind, type ColumnState, type Expression, type FeatureInfo, leftOut } from "./kind.js";

export interface CalendarState extends ColumnState {
  kind: "calendar";
  type: "date";
  fill: number;
  range: [low: number, high: number];
  /** Whether a missing cell has an indicator. */
  indicator: boolean;
  /** The cycles in which the dates differ. */
  parts: DatePart[];
}

/** A part of a date, with evenly spaced knots around its period. */
interface Cycle {
  label: string;
  period: number;
  knots: number;
  /** In knots. Wide bumps let a few terms draw a smooth shape, and narrow ones a sharp peak. */
  widths: number[];
  /** The days that the dates must span for it to differ from the trend. */
  leastSpan: number;
  nameOf(knot: number): string;
}

const WEEKDAYS = "Mon Tue Wed Thu Fri Sat Sun".split(" ");
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const CYCLES: Record<DatePart, Cycle> = {
  hour: { label: "hour", period: 24, knots: 24, widths: [6, 3, 1], leastSpan: 0, nameOf: String },
  weekday: { label: "weekday", period: 7, knots: 7, widths: [1], leastSpan: 6, nameOf: (knot) => WEEKDAYS[knot] },
  dayOfYear: {
    label: "time of year",
    period: YEAR,
    knots: 24,
    widths: [6, 2, 1],
    leastSpan: 330,
    nameOf: (knot) => `${knot % 2 === 1 ? "mid-" : ""}${MONTHS[knot >> 1]}`,
  },
};
const PARTS = Object.keys(CYCLES) as DatePart[];

/** Where a date lies in a cycle, counted in knots. */
function placeIn(part: DatePart, days: number): number {
  return (datePart(part, days) * CYCLES[part].knots) / CYCLES[part].period;
}

/** A bump is 1 at its centre, and falls straight to 0 at its width on either side, around the cycle. */
function bumpsOf({ knots, widths }: Cycle): { centre: number; width: number }[] {
  return widths.flatMap((width) => Array.from({ length: knots / width }, (_, at) => ({ centre: at * width, width })));
}

function encodeCycle(part: DatePart, days: Float64Array): Vector[] {
  const { knots, widths } = CYCLES[part];
  return vectorsByRow(days.length, bumpsOf(CYCLES[part]).length, (row, put) => {
    const place = placeIn(part, days[row]);
    let first = 0;
    for (const width of widths) {
      const [count, below] = [knots / width, Math.floor(place / width)];
      put(first + (below % count), 1 - (place / width - below));
      put(first + ((below + 1) % count), place / width - below);
      first += count;
    }
  });
}

function expressCycle(column: string, part: DatePart): Expression[] {
  const cycle = CYCLES[part];
  // The last knot is the first again, so the ends meet.
  const knots = Array.from({ length: cycle.knots + 1 }, (_, knot) => (knot * cycle.period) / cycle.knots);
  return bumpsOf(cycle).map(({ centre, width }) => ({
    factors: [{ kind: "curve", column, part, knots }],
    values: knots.map((_, knot) => {
      const apart = Math.abs(knot - centre);
      return Math.max(0, 1 - Math.min(apart, cycle.knots - apart) / width);
    }),
  }));
}

/**
 * A date's trend, and a closed curve for each of its hour, weekday and time of year, as far as the dates differ in them.
 * Its sums have a bit for each knot that is the nearest to some date.
 */
export const CALENDAR: ColumnKind<CalendarState, number[], object, { calendar?: readonly string[] }> = {
  name: "calendar",
  requests: ({ calendar = [] }) => calendar.map((column) => ({ option: "calendar", columns: [column], settings: {} })),

  sums: {
    of(rows, [column]) {
      const days = denseValues(rows.numbers(column), rows.count).filter((day) => !Number.isNaN(day));
      return PARTS.map((part) => {
        let seen = 0;
        for (const day of days) seen |= 1 << (Math.round(placeIn(part, day)) % CYCLES[part].knots);
        return seen;
      });
    },
    merge: (sums, more) => sums.map((seen, at) => seen | more[at]),
  },

  learn({ rows, statistics: [{ name, type, missing, numbers }], sums }) {
    if (missing === rows) return leftOut("empty");
    if (type !== "date" || !numbers) {
      throw failure(
        "not-dates",
        text`${{ option: "calendar" }} needs dates, but ${{ column: name }} holds ${numbers ? "numbers" : "text"}`,
      );
    }
    const { mean: fill, range } = numbers;
    const hasSeveralBits = (bits: number): boolean => (bits & (bits - 1)) !== 0;
    const parts = PARTS.filter((part, at) => hasSeveralBits(sums[at]) && range[1] - range[0] >= CYCLES[part].leastSpan);
    const cycles = parts.map((part) => CYCLES[part]);
    const features: FeatureInfo[] = [
      { name, density: 1, isValue: true },
      ...cycles.flatMap((cycle) =>
        bumpsOf(cycle).map(({ centre, width }) => ({
          name: `${name} (${cycle.label})=${cycle.nameOf(centre)}${width > 1 ? `±${width}` : ""}`,
          density: (2 * width) / cycle.knots,
        })),
      ),
    ];
    if (missing > 0) features.push({ name: `${name}=missing`, density: missing / rows });
    const gaps = missing > 0 ? `; an indicator for ${counted(missing, "missing cell")}` : "";
    return {
      state: { kind: "calendar", name, type, fill, range, indicator: missing > 0, parts },
      features,
      detail: `a calendar: ${["trend", ...cycles.map(({ label }) => label)].join(", ")}${gaps}`,
    };
  },

  encode({ name, fill, indicator, parts }, rows) {
    const cells = rows.numbers(name);
    const days = denseValues(fillMissing(cells, fill), rows.count);
    return [
      { values: days },
      ...parts.flatMap((part) => encodeCycle(part, days)),
      ...(indicator ? [missingIndicator(cells)] : []),
    ];
  },

  express({ name: column, type, indicator, fill, range, parts }) {
    const features: Expression[] = [
      { factors: [{ kind: "value", column }] },
      ...parts.flatMap((part) => expressCycle(column, part)),
    ];
    if (indicator) features.push({ factors: [{ kind: "missing", column }] });
    return { columns: [{ name: column, type, indicator, fill, range }], features };
  },
};
