import { failure } from "@shrinkfit/core";
import { Moments, type MomentsData } from "@shrinkfit/linalg";
import type { Family } from "../families/family.js";
import type { Rows } from "../problem/rows.js";
import { targetLessOffset } from "../smooth/from-rows.js";

/** The most features that can be streamed, times the classes of a multinomial fit. */
export const MAX_FEATURES = 2000;
// Every part holds a square of the features. Together they stay within this many numbers: 11 parts of the most features.
const MAX_NUMBERS = 45_000_000;

/** A chunk whose rows are shared out among parts, such as folds. Each list rises, and a row in none is ignored. */
export interface PartedRows extends Rows {
  parts: readonly Int32Array[];
}

/** All that is kept of the rows of one part. It survives a structured clone. */
export interface PartSums {
  /** Of the features and, last, the targets, less the offset where η is in its units. */
  moments: MomentsData;
  /** Σw·y, or with several classes Σw for each; and last Σw·offset. */
  totals: Float64Array;
}

/** Refuses sums that would not fit in memory, before any are made. */
export function checkWidth(features: number, classes: number, parts: number): void {
  const [count, limit] = [features, MAX_FEATURES].map((value) => value.toLocaleString("en"));
  if (features * classes > MAX_FEATURES) {
    const width = classes > 1 ? `${count} features for each of ${classes} classes` : `${count} features`;
    throw failure("cannot-stream", `${width} are too many to stream: the limit is ${limit} in all`, RangeError);
  }
  const most = Math.floor(MAX_NUMBERS / (features + 1) ** 2);
  if (parts > most)
    throw failure("cannot-stream", `with ${count} features, at most ${most - 1} folds can be streamed`, RangeError);
}

/** The rows of each part that have a weight above 0. A negative number stands for the last part. */
export function listParts(partOfRow: Int32Array, count: number, weights?: Float64Array): Int32Array[] {
  const lists = Array.from({ length: count }, (): number[] => []);
  for (let i = 0; i < partOfRow.length; i++) {
    if (!weights || weights[i] > 0) lists[partOfRow[i] < 0 ? count - 1 : partOfRow[i]].push(i);
  }
  return lists.map((list) => Int32Array.from(list));
}

export function emptyParts(features: number, { classes, targetColumns }: Family, count: number): PartSums[] {
  checkWidth(features, classes, count);
  return Array.from({ length: count }, () => ({
    moments: Object.assign(new Moments(features + targetColumns), { targets: targetColumns }),
    totals: new Float64Array(classes + 1),
  }));
}

/** Moments that can take more rows, whether or not they have been cloned. */
export function revived(moments: MomentsData): Moments {
  return moments instanceof Moments ? moments : Moments.from(moments);
}

/** into += more */
export function addInto(into: Float64Array, more: Float64Array): void {
  for (let at = 0; at < into.length; at++) into[at] += more[at];
}

export function addToParts(sums: readonly PartSums[], chunk: PartedRows, threads = 1): void {
  const { x, y, weights, offset, family } = chunk;
  const { classes, identityLink, link } = family;
  const last = identityLink ? targetLessOffset(chunk) : y;
  chunk.parts.forEach((rows, part) => {
    if (rows.length === 0) return;
    const { moments, totals } = sums[part];
    sums[part].moments = revived(moments).add(x, { last, weights, rows, threads });
    for (let at = 0; at < rows.length; at++) {
      const i = rows[at];
      const weight = weights ? weights[i] : 1;
      if (link === "softmax") totals[y[i]] += weight;
      else totals[0] += weight * y[i];
      if (offset) totals[classes] += weight * offset[i];
    }
  });
}

/** Takes the rows of `more` into `sums`, and returns those. */
export function mergeParts(sums: PartSums[], more: readonly PartSums[]): PartSums[] {
  sums.forEach((part, k) => {
    part.moments = revived(part.moments).merge(more[k].moments);
    addInto(part.totals, more[k].totals);
  });
  return sums;
}
