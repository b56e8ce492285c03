/** Times are at least 0, so a row with this start is at risk at all of them up to its own. */
export const NO_START = -1;
export const SURVIVAL_COLUMNS = 4;

/** A survival target's y has these columns. A stratum is a whole number from 0. */
export interface SurvivalColumns {
  time: Float64Array;
  event: Float64Array;
  start: Float64Array;
  strata: Float64Array;
}

/** Views of a survival target's columns. */
export function survivalColumns(y: Float64Array): SurvivalColumns {
  const rows = y.length / SURVIVAL_COLUMNS;
  const [time, event, start, strata] = [0, 1, 2, 3].map((k) => y.subarray(k * rows, (k + 1) * rows));
  return { time, event, start, strata };
}

/** The last of the places from `first` to before `end` whose time is at most `time`. That at `first` always is. */
function lastUpTo(times: readonly number[], first: number, end: number, time: number): number {
  let [low, high] = [first, end];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * Who is at risk when. Each stratum has a step for every time at which it has an event, after one that stands for its
 * beginning. Row i is at risk at the steps after `entries[i]`, up to and including `exits[i]`, so that sums over the
 * rows at risk are running sums over the steps.
 */
export class RiskSets {
  /** By step. A stratum's beginning has the time −∞. */
  readonly times: number[] = [];
  readonly strata: number[] = [];
  readonly entries: Int32Array;
  readonly exits: Int32Array;
  /** The rows that end in an event and have a weight, in the order of their steps. */
  readonly events: Int32Array;
  /** Whether any row misses a step of its stratum by entering late. */
  readonly late: boolean = false;

  constructor(y: Float64Array, weights?: Float64Array) {
    const { time, event, start, strata } = survivalColumns(y);
    const members = new Map<number, number[]>();
    for (let i = 0; i < time.length; i++) {
      if (members.get(strata[i])?.push(i) === undefined) members.set(strata[i], [i]);
    }
    const counts = (i: number): boolean => event[i] === 1 && weights?.[i] !== 0;
    const { times } = this;
    const events: number[] = [];
    this.entries = new Int32Array(time.length);
    this.exits = new Int32Array(time.length);
    for (const [stratum, rows] of members) {
      const first = times.length;
      times.push(-Infinity);
      for (const i of rows.filter(counts).sort((a, b) => time[a] - time[b])) {
        if (time[i] > times[times.length - 1]) times.push(time[i]);
        events.push(i);
      }
      while (this.strata.length < times.length) this.strata.push(stratum);
      for (const i of rows) {
        this.exits[i] = lastUpTo(times, first, times.length, time[i]);
        this.entries[i] = start[i] < 0 ? first : lastUpTo(times, first, times.length, start[i]);
        this.late ||= this.entries[i] > first;
      }
    }
    this.events = Int32Array.from(events);
  }

  /** For each step, the sum of some values over the rows at risk, and over those whose event it is. */
  sum(values: Float64Array, atRisk: Float64Array, ending: Float64Array): void {
    const { times, entries, exits, events } = this;
    atRisk.fill(0);
    ending.fill(0);
    for (let i = 0; i < exits.length; i++) atRisk[exits[i]] += values[i];
    if (this.late) for (let i = 0; i < entries.length; i++) atRisk[entries[i]] -= values[i];
    for (let step = times.length - 1, sum = 0; step >= 0; step--) {
      atRisk[step] = sum = times[step] === -Infinity ? 0 : sum + atRisk[step];
    }
    for (let e = 0; e < events.length; e++) ending[exits[events[e]]] += values[events[e]];
  }

  /** In place: each step's value plus those before it in its stratum. */
  accumulate(values: Float64Array): void {
    const { times } = this;
    for (let step = 1; step < times.length; step++) if (times[step] > -Infinity) values[step] += values[step - 1];
  }
}
