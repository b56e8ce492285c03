import {
  type Axis,
  type ColumnState,
  denseValues,
  kindOf,
  type PolynomialTerm,
  termVectors,
  type Vector,
} from "@shrinkfit/transforms/internal";
import { rowsOf, type Sample } from "../data/sample.js";
import type { Feature } from "./plan.js";

/** All that turns rows into terms. */
export interface Encoding {
  columns: readonly ColumnState[];
  features: readonly Feature[];
  terms: readonly PolynomialTerm[];
  extrapolate: boolean;
}

export function axesOf({ columns, features }: Pick<Encoding, "columns" | "features">): (Axis | null)[] {
  return features.map(({ column, slot }) => (slot === 0 && columns[column].axis) || null);
}

/** The values of each term in turn, for `assemble` or for a sum. */
export function encodeTerms(sample: Sample, encoding: Encoding): Iterable<Vector> {
  const rows = rowsOf({ sample });
  const unread: (Vector | undefined)[][] = [];
  const read = (feature: number): Vector => {
    const { column, slot } = encoding.features[feature];
    const state = encoding.columns[column];
    unread[column] ??= kindOf(state).encode(state, rows);
    const vector = unread[column][slot] as Vector;
    // Each feature is read once, so its memory can go.
    unread[column][slot] = undefined;
    return vector;
  };
  return termVectors(read, sample.rows, { ...encoding, axes: axesOf(encoding) });
}

/** The rows with a value beyond the range of its column's polynomial. */
export function rowsBeyond(sample: Sample, columns: readonly ColumnState[]): number[] {
  const beyond = new Set<number>();
  for (const state of columns) {
    if (!state.axis) continue;
    const [low, high] = state.axis.range;
    const values = denseValues(kindOf(state).encode(state, rowsOf({ sample }))[0], sample.rows);
    for (let row = 0; row < values.length; row++) if (values[row] < low || values[row] > high) beyond.add(row);
  }
  return [...beyond];
}
