import type { OutOfFold } from "@shrinkfit/model";
import { groups, range, rollup, sort, sum } from "d3-array";
import { binsOf } from "./bins.js";
import { type Point, thin } from "./thin.js";

/** The rows of one range of held-out risk. */
export interface RiskGroup {
  rows: number;
  events: number;
  /** Kaplan and Meier's estimate of the share without an event, which steps down at each time. */
  survival: Point[];
}

const MOST_GROUPS = 4;
const EVENTS_PER_GROUP = 15;
const MOST_STEPS = 200;

function kaplanMeier({ observed, events, starts, weights }: OutOfFold, rows: readonly number[]): Point[] {
  const weight = (i: number): number => weights?.[i] ?? 1;
  // A row is at risk after its start, and up to and at its time.
  const changes = rows.flatMap((i) => [
    { time: starts?.[i] ?? -Infinity, atRisk: weight(i), ended: 0 },
    { time: observed[i], atRisk: -weight(i), ended: weight(i) * (events?.[i] ?? 0) },
  ]);
  const byTime = rollup(
    changes,
    (same) => ({ change: sum(same, ({ atRisk }) => atRisk), ended: sum(same, ({ ended }) => ended) }),
    ({ time }) => time,
  );
  let [atRisk, share] = [0, 1];
  const steps = [{ x: 0, y: 1 }];
  for (const [time, { change, ended }] of sort(byTime, ([time]) => time)) {
    if (ended > 0) share *= Math.max(0, 1 - ended / atRisk);
    if (change < 0 || ended > 0) steps.push({ x: time, y: share });
    atRisk += change;
  }
  return thin(steps, MOST_STEPS);
}

/** Groups of about equal size, from the lowest risk to the highest. */
export function riskGroups(held: OutOfFold, events: Float64Array): RiskGroup[] {
  const count = Math.max(2, Math.min(MOST_GROUPS, Math.floor(sum(events) / EVENTS_PER_GROUP)));
  const groupOf = binsOf(held.predicted, count);
  const grouped = groups(range(events.length), (i) => groupOf(held.predicted[i]));
  return sort(grouped, ([group]) => group).map(([, rows]) => ({
    rows: rows.length,
    events: sum(rows, (i) => events[i]),
    survival: kaplanMeier(held, rows),
  }));
}
