import type { Matrix } from "@shrinkfit/linalg";
import { allocate } from "../allocate.js";
import { nonZeros, type Vector, vectorOf } from "../vector.js";
import { binEdges, binOf, padEdges } from "./bins.js";

/** Each row's class, and each class's total weight. */
export interface Classes {
  codes: Int32Array;
  totals: Float64Array;
}

/** Labels become classes as they are; any other target is binned. */
export function classesOf(y: Float64Array, labels: boolean, weights?: Float64Array): Classes {
  const edges = labels ? undefined : padEdges(binEdges(nonZeros({ values: y }).values, y.length));
  const codeOf = new Map<number, number>();
  const codes = Int32Array.from(y, (value) => {
    const key = edges ? binOf(value, edges) : value;
    if (!codeOf.has(key)) codeOf.set(key, codeOf.size);
    return codeOf.get(key) ?? 0;
  });
  const totals = new Float64Array(codeOf.size);
  for (let i = 0; i < codes.length; i++) totals[codes[i]] += weights ? weights[i] : 1;
  return { codes, totals };
}

/** One cell's part of a statistic, from its weight, its weight under independence, and the whole table's. */
export type CellScore = (observed: number, expected: number, total: number) => number;

/** Pearson's χ² = Σ (observed − expected)² / expected. */
export const chiSquared: CellScore = (observed, expected) => (observed - expected) ** 2 / expected;

/** Mutual information in bits: Σ p·log₂(observed / expected), with p the cell's share. */
export const informationGain: CellScore = (observed, expected, total) =>
  observed > 0 ? (observed / total) * Math.log2(observed / expected) : 0;

/** Adds each row's weight to the cell of its bin and class. */
function tally(
  table: Float64Array,
  { values, rows }: Vector,
  edges: Float64Array,
  classes: Classes,
  weights?: Float64Array,
): void {
  const { codes } = classes;
  const width = classes.totals.length;
  for (let k = 0; k < values.length; k++) {
    const i = rows ? rows[k] : k;
    table[binOf(values[k], edges) * width + codes[i]] += weights ? weights[i] : 1;
  }
}

/** Scores the table of each column's bins against the classes. The work follows the non-zeros. */
export function contingencyScores(x: Matrix, classes: Classes, cell: CellScore, weights?: Float64Array): Float64Array {
  const { totals } = classes;
  const width = totals.length;
  const total = totals.reduce((sum, weight) => sum + weight, 0);
  return Float64Array.from({ length: x.columns }, (_, j) => {
    const vector = vectorOf(x, j);
    const filled = vector.values.includes(0) ? nonZeros(vector) : vector;
    const { values } = filled;
    const edges = binEdges(values, x.rows);
    const padded = padEdges(edges);
    const table = allocate((edges.length + 1) * width);
    tally(table, filled, padded, classes, weights);
    if (values.length < x.rows) {
      const rest = totals.slice();
      for (let at = 0; at < table.length; at++) rest[at % width] -= table[at];
      for (let c = 0; c < width; c++) table[binOf(0, padded) * width + c] += Math.max(rest[c], 0);
    }
    let score = 0;
    for (let start = 0; start < table.length; start += width) {
      let inBin = 0;
      for (let c = 0; c < width; c++) inBin += table[start + c];
      for (let c = 0; c < width; c++) {
        const expected = (inBin * totals[c]) / total;
        if (expected > 0) score += cell(table[start + c], expected, total);
      }
    }
    return Math.max(score, 0);
  });
}
