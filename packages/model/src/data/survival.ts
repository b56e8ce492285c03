import { failure, list, type Message, quote, text } from "@shrinkfit/core";
import { NO_START, SURVIVAL_COLUMNS, survivalColumns } from "@shrinkfit/solvers/internal";
import { labelKey } from "@shrinkfit/tables/internal";
import type { ModelOptions } from "../types/options.js";
import { findPositive, labelsOf } from "./classes.js";
import type { Roles } from "./roles.js";
import { cellAt, labelsIn, numbersIn, type Sample } from "./sample.js";
import type { ColumnStatistics } from "./statistics.js";

/** The columns that go with a time to an event. */
export interface SurvivalPlan {
  event: string;
  /** The label that means an event, if it was named. Every other then means none. */
  positive?: string;
  start?: string;
  strata?: string;
}

/** The labels whose meaning is beyond doubt. */
const EVENTS = new Map(Object.entries({ 0: 0, false: 0, no: 0, 1: 1, true: 1, yes: 1 }));

const meaningOf = (label: string): number | undefined => EVENTS.get(labelKey(label).toLowerCase());
const NAME_IT: Message = text`name the label that means an event with ${{ option: "positive" }}`;

export function planSurvival(
  statistics: ColumnStatistics | undefined,
  { start, strata }: Roles,
  { family, positive }: ModelOptions,
): SurvivalPlan {
  if (!statistics) {
    throw failure(
      "bad-option",
      text`a ${family ?? ""} fit needs ${{ option: "event" }}: the column that says whether each time ended in the event`,
    );
  }
  const event = statistics.name;
  const labels = labelsOf(statistics) ?? [];
  if (positive !== undefined) return { event, positive: findPositive(event, labels, String(positive)), start, strata };
  if (labels.length > 0 && labels.every((label) => meaningOf(label) === 0)) {
    throw failure(
      "no-event",
      text`${{ column: event }} is ${list(labels.map(quote))} in every row, so there is no event to learn from`,
    );
  }
  return { event, start, strata };
}

function eventsIn(sample: Sample, { event, positive }: SurvivalPlan): Float64Array {
  const { levels, codes } = labelsIn(sample, event);
  const meanings = levels.map((level) =>
    positive === undefined ? meaningOf(level) : Number(labelKey(level) === labelKey(positive)),
  );
  const bad = codes.findIndex((code) => meanings[code] === undefined);
  if (bad < 0) return Float64Array.from(codes, (code) => meanings[code] as number);
  const cell = text`${cellAt(sample, bad, event)} is ${quote(levels[codes[bad]])}`;
  throw failure("unknown-event", text`${cell}, which is not 0 or 1, true or false, yes or no; ${NAME_IT}`);
}

/** Each row's stratum, as a position among the labels. Spellings of one label share the first's. */
export function strataIn(sample: Sample, name: string): { labels: readonly string[]; codes: Int32Array } {
  const { levels, codes } = labelsIn(sample, name);
  const first = new Map(levels.map((level, code) => [labelKey(level), code] as const).reverse());
  const merged = levels.map((level) => first.get(labelKey(level)) as number);
  return { labels: levels, codes: codes.map((code) => merged[code]) };
}

function timesIn(sample: Sample, name: string): Float64Array {
  const times = numbersIn(sample, name);
  const bad = times.findIndex((time) => time < 0);
  if (bad < 0) return times;
  throw failure("bad-target", text`${cellAt(sample, bad, name)} is ${times[bad]}, but a time cannot be negative`);
}

/** The columns of `survivalColumns`. */
export function encodeSurvival(sample: Sample, name: string, plan: SurvivalPlan): Float64Array {
  const y = new Float64Array(SURVIVAL_COLUMNS * sample.rows);
  const { time, event, start, strata } = survivalColumns(y);
  time.set(timesIn(sample, name));
  event.set(eventsIn(sample, plan));
  if (plan.strata !== undefined) strata.set(strataIn(sample, plan.strata).codes);
  start.fill(NO_START);
  if (plan.start === undefined) return y;
  start.set(timesIn(sample, plan.start));
  const bad = start.findIndex((value, row) => value >= time[row]);
  if (bad < 0) return y;
  const cell = text`${cellAt(sample, bad, plan.start)} is ${start[bad]}`;
  throw failure(
    "bad-target",
    text`${cell}, but a start must be before its row's end, and ${{ column: name }} is ${time[bad]}`,
  );
}
