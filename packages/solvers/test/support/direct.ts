import { sum, tabulate } from "../../../linalg/test/support/random.js";

/** Gauss–Jordan elimination of a positive definite system, whose right side is its last column. */
function eliminate(system) {
  for (const [k, pivot] of system.entries()) {
    for (const row of system) {
      const ratio = row === pivot ? 0 : row[k] / pivot[k];
      for (let j = k; j < row.length; j++) row[j] -= ratio * pivot[j];
    }
  }
  return system.map((row, k) => row.at(-1) / row[k]);
}

/** The intercept and coefficients of a gaussian ridge fit, from its normal equations. No column may be constant. */
export function directRidge({ x, y, weights, penaltyFactors, intercept = true, standardize = true }, lambda) {
  const [rows, features] = [x.length, x[0].length];
  const total = sum(rows, (i) => weights?.[i] ?? 1);
  const mean = (term) => sum(rows, (i) => (weights?.[i] ?? 1) * term(i)) / total;
  const columns = [...tabulate(features, (j) => x.map((row) => row[j])), y];
  const means = columns.map((column) => mean((i) => column[i]));
  const centred = columns.map((column, j) => column.map((value) => value - (intercept ? means[j] : 0)));
  const system = tabulate(features, (a) => {
    const row = centred.map((column) => mean((i) => centred[a][i] * column[i]));
    const variance = standardize ? mean((i) => (columns[a][i] - means[a]) ** 2) : 1;
    return row.with(a, row[a] + lambda * variance * (penaltyFactors?.[a] ?? 1));
  });
  const coefficients = eliminate(system);
  return [intercept ? means[features] - sum(features, (j) => means[j] * coefficients[j]) : 0, coefficients];
}
