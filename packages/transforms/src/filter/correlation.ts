import { columnMoments, type Matrix } from "@shrinkfit/linalg/internal";
import { totalWeight } from "../columns/spread.js";
import { vectorOf } from "../vector.js";
import type { Classes } from "./contingency.js";

/** abs(Pearson's r) of each column with y; 0 for a constant one. */
export function correlations(x: Matrix, y: Float64Array, weights?: Float64Array): Float64Array {
  const { means, sds } = columnMoments(x, weights);
  const target = columnMoments({ kind: "dense", rows: y.length, columns: 1, values: y }, weights);
  const divisor = totalWeight(x.rows, weights) * target.sds[0];
  const scaled = y.map((value, i) => ((value - target.means[0]) * (weights ? weights[i] : 1)) / divisor);
  return sds.map((sd, j) => {
    if (sd === 0 || divisor === 0) return 0;
    const { values, rows } = vectorOf(x, j);
    const mean = means[j];
    let sum = 0;
    if (rows) for (let k = 0; k < values.length; k++) sum += values[k] * scaled[rows[k]];
    else for (let i = 0; i < values.length; i++) sum += (values[i] - mean) * scaled[i];
    return Math.min(Math.abs(sum) / sd, 1);
  });
}

/** The correlation ratio √(variance between classes / variance), which for two classes is abs(r). */
export function correlationRatios(x: Matrix, { codes, totals }: Classes, weights?: Float64Array): Float64Array {
  const { means, sds } = columnMoments(x, weights);
  const total = totalWeight(x.rows, weights);
  return sds.map((sd, j) => {
    if (sd === 0) return 0;
    const { values, rows } = vectorOf(x, j);
    const shift = rows ? 0 : means[j];
    const sums = totals.map((weight) => (shift - means[j]) * weight);
    for (let k = 0; k < values.length; k++) {
      const i = rows ? rows[k] : k;
      sums[codes[i]] += (values[k] - shift) * (weights ? weights[i] : 1);
    }
    const between = sums.reduce((sum, value, c) => sum + (totals[c] > 0 ? (value / sd) ** 2 / totals[c] : 0), 0);
    return Math.min(Math.sqrt(between / total), 1);
  });
}
