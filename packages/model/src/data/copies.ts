import { labelKey } from "@shrinkfit/tables/internal";
import { columnNamed, labelsIn, type Sample, subsample, vectorIn } from "./sample.js";

/** Copies are passed over unless they are this share of the rows. */
const LEAST_SHARE = 0.01;
/** Chance explains a row's copies if independent columns would give it this many. */
const BY_CHANCE = 0.05;
/** Most tables are cleared by so many columns, and by rows enough to show so many pairs if copies are that common. */
const [FIRST_COLUMNS, FIRST_PAIRS] = [4, 40];

function mix(bits: number, more: number): number {
  const mixed = Math.imul(bits ^ more, 0x21f0aaad);
  const stirred = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return stirred ^ (stirred >>> 15);
}

/** A label's hash, which is the same however it is spelt. */
export function hashLabel(label: string): number {
  const key = labelKey(label);
  let bits = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) bits = mix(bits, key.charCodeAt(at));
  return bits >>> 0;
}

/** A hash of each stored cell of a column. That of the number 0 is 0, so sparse and dense columns agree. */
function hashCells(sample: Sample, name: string): { hashes: Int32Array; rows?: Int32Array } {
  const salt = hashLabel(name);
  if (columnNamed(sample.table, name).type === "text") {
    const { levels, codes } = labelsIn(sample, name);
    const ofLevels = ["", ...levels].map((level) => mix(salt, hashLabel(level)));
    return { hashes: codes.map((code) => ofLevels[code + 1]) };
  }
  const { values, rows } = vectorIn(sample, name);
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const hashes = new Int32Array(values.length);
  for (let k = 0; k < values.length; k++) {
    if (values[k] !== 0) hashes[k] = Number.isNaN(values[k]) ? salt : mix(mix(salt, halves[2 * k]), halves[2 * k + 1]);
  }
  return { hashes, rows };
}

/** A hash of each row's cells in these columns, added to `sums`. */
export function hashRows(
  sample: Sample,
  columns: readonly string[],
  sums: Int32Array = new Int32Array(sample.rows),
): Int32Array {
  for (const name of columns) {
    const { hashes, rows } = hashCells(sample, name);
    for (let k = 0; k < hashes.length; k++) sums[rows ? rows[k] : k] += hashes[k];
  }
  return sums;
}

/** For each hash, the position of the first that equals it; and at that position, how many do. */
function tally(hashes: Int32Array): { first: Int32Array; counts: Int32Array; repeats: number } {
  const mask = 2 ** Math.ceil(Math.log2(2 * hashes.length + 1)) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  const [first, counts] = [new Int32Array(hashes.length), new Int32Array(hashes.length)];
  let repeats = 0;
  for (let k = 0; k < hashes.length; k++) {
    let slot = hashes[k] & mask;
    while (table[slot] >= 0 && hashes[table[slot]] !== hashes[k]) slot = (slot + 1) & mask;
    if (table[slot] < 0) table[slot] = k;
    else repeats++;
    first[k] = table[slot];
    counts[first[k]]++;
  }
  return { first, counts, repeats };
}

/** A quick look at some rows and columns, which tables without copies fail. */
function mayHaveCopies(sample: Sample, columns: readonly string[], least: number): boolean {
  const share = Math.min(1, Math.sqrt(FIRST_PAIRS / least));
  const rows: number[] = [];
  for (let row = 0; row < sample.rows; row++) if (mix(mix(1, row), 2) >>> 0 < share * 2 ** 32) rows.push(row);
  const { repeats } = tally(hashRows(subsample(sample, Int32Array.from(rows)), columns.slice(0, FIRST_COLUMNS)));
  return repeats >= (least * share ** 2) / 4;
}

/** The rows that are copies of each other. */
export interface Copies {
  /** For each row, the first that it is a copy of, or itself. */
  originals: Int32Array;
  /** The rows that are copies of an earlier one. */
  count: number;
  /** The hashes of the rows that repeat by chance. */
  common: Set<number>;
}

/**
 * Finds the rows that repeat in every feature and in the target, unless chance explains it. It does when their values
 * are common enough to meet, or when the same features also come with another target. In a sample that is a `share` of
 * all rows, a copy meets its original only that often.
 */
export function findCopies(
  sample: Sample,
  { features, targets }: { features: readonly string[]; targets: readonly string[] },
  share = 1,
): Copies | undefined {
  const least = Math.max(2, LEAST_SHARE * share * sample.rows);
  if (!mayHaveCopies(sample, [...targets, ...features], least)) return undefined;
  const ofFeatures = hashRows(sample, features);
  const hashes = hashRows(sample, targets, ofFeatures.slice());
  const [equal, alike] = [tally(hashes), tally(ofFeatures)];
  const hasOneTarget = (row: number): boolean => equal.counts[equal.first[row]] === alike.counts[alike.first[row]];
  if (equal.first.filter((first, row) => first < row && hasOneTarget(row)).length < least) return undefined;

  const expected = new Float64Array(sample.rows).fill(sample.rows / share);
  for (const name of [...targets, ...features]) {
    const cells = hashCells(sample, name);
    const { first, counts } = tally(cells.hashes);
    for (let k = 0; k < first.length; k++) expected[cells.rows ? cells.rows[k] : k] *= counts[first[k]] / sample.rows;
  }
  const common = new Set<number>();
  const originals = equal.first.map((first, row) => {
    if (first === row || (hasOneTarget(row) && expected[row] < BY_CHANCE)) return first;
    common.add(hashes[row]);
    return row;
  });
  const count = originals.filter((original, row) => original < row).length;
  return count < least ? undefined : { originals, count, common };
}
