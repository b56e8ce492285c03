import type { Rows } from "../columns/rows.js";
import { denseValues } from "../vector.js";

/**
 * The values of a column, in rising order, with the rows that hold each. Where there are too many, those that agree in
 * their first `bits` count as the least of them. That depends on the values alone, so any chunks merge to the same tally.
 */
export interface Tally {
  values: number[];
  counts: number[];
  bits: number;
}

const MOST_VALUES = 2048;
const EXACT = 64;
const PAIR = new Float64Array(2);
const WORDS = new Uint32Array(PAIR.buffer);

function sharedBits(a: number, b: number): number {
  PAIR[0] = a;
  PAIR[1] = b;
  const high = Math.clz32(WORDS[1] ^ WORDS[3]);
  return high < 32 ? high : 32 + Math.clz32(WORDS[0] ^ WORDS[2]);
}

function condense(sorted: ArrayLike<number>, countOf: (k: number) => number, mostBits: number): Tally {
  const shared = new Uint8Array(sorted.length);
  const breaks = new Int32Array(EXACT + 1);
  for (let k = 1; k < sorted.length; k++) {
    shared[k] = sharedBits(sorted[k - 1], sorted[k]);
    breaks[shared[k]]++;
  }
  let bits = 0;
  for (let groups = 1; bits < mostBits && groups + breaks[bits] <= MOST_VALUES; ) groups += breaks[bits++];
  const tally: Tally = { values: [], counts: [], bits };
  for (let k = 0; k < sorted.length; k++) {
    if (k > 0 && shared[k] >= bits) tally.counts[tally.counts.length - 1] += countOf(k);
    else {
      tally.values.push(sorted[k]);
      tally.counts.push(countOf(k));
    }
  }
  return tally;
}

export function tallyOf(rows: Rows, column: string): Tally {
  // Adding 0 turns −0 into 0. NaN sorts last.
  const sorted = denseValues(rows.numbers(column), rows.count)
    .map((value) => value + 0)
    .sort();
  return condense(sorted.subarray(0, sorted.findLastIndex((value) => !Number.isNaN(value)) + 1), () => 1, EXACT);
}

export function mergeTallies(a: Tally, b: Tally): Tally {
  const [values, counts] = [a.values.concat(b.values), a.counts.concat(b.counts)];
  const order = [...values.keys()].sort((j, k) => values[j] - values[k]);
  return condense(
    order.map((k) => values[k]),
    (k) => counts[order[k]],
    Math.min(a.bits, b.bits),
  );
}
