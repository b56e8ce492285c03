import { type DenseMatrix, type Matrix, product, sparseMatrix } from "@shrinkfit/linalg/internal";

/** A combination of features that a refit may scale. Its features are all made from the same columns. */
export interface Direction {
  columns: readonly number[];
  /** Rising. */
  features: number[];
  scales: number[];
  /** Its coefficient in each output. */
  amounts: number[];
}

/** The coefficients of a fit, one array for each output, and the columns that each feature is made from. */
export interface Coefficients {
  outputs: readonly Float64Array[];
  columnsOf: readonly (readonly number[])[];
}

export function featureDirection({ outputs, columnsOf }: Coefficients, feature: number): Direction {
  const amounts = outputs.map((values) => values[feature]);
  return { columns: columnsOf[feature], features: [feature], scales: [1], amounts };
}

/** What some features add to each output, as one direction for each. */
function bundle({ outputs, columnsOf }: Coefficients, features: number[]): Direction[] {
  return outputs.map((values, k) => ({
    columns: columnsOf[features[0]],
    features,
    scales: features.map((j) => values[j]),
    amounts: outputs.map((_, other) => Number(other === k)),
  }));
}

/**
 * A direction for each of these features. While those are more than `room`, the features of one column or pair are
 * bundled, the most numerous first: a refit may then scale that shape, but not change it.
 */
export function listDirections(coefficients: Coefficients, features: readonly number[], room: number): Direction[] {
  const parts = new Map<string, number[]>();
  for (const j of features) {
    const key = String(coefficients.columnsOf[j]);
    if (!parts.get(key)?.push(j)) parts.set(key, [j]);
  }
  let excess = features.length - room;
  return [...parts.values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((part) => {
      const saved = part.length - coefficients.outputs.length;
      if (excess <= 0 || saved <= 0) return part.map((j) => featureDirection(coefficients, j));
      excess -= saved;
      return bundle(coefficients, part);
    });
}

/** The value of each direction in each row. */
export function valuesAlong(x: Matrix, directions: readonly Direction[]): DenseMatrix {
  const columnStarts = new Int32Array(directions.length + 1);
  for (const [a, { features }] of directions.entries()) columnStarts[a + 1] = columnStarts[a] + features.length;
  const [rowIndices, values] = [directions.flatMap((one) => one.features), directions.flatMap((one) => one.scales)];
  return product(x, sparseMatrix({ rows: x.columns, columns: directions.length, columnStarts, rowIndices, values }));
}
