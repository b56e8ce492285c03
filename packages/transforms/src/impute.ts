import { checkOptionNames } from "@shrinkfit/core";
import type { Matrix } from "@shrinkfit/linalg/internal";
import { spreadOf } from "./columns/spread.js";
import { type Behaviour, defineTransform, type State, type Transform } from "./transform.js";
import { assemble, type Vector, vectorOf, vectorsOf } from "./vector.js";

/** The options of `imputer`. */
export interface ImputerOptions {
  /** Adds a column `x=missing`, after all the others, for each one that had NaN in training. On by default. */
  indicators?: boolean;
}

/** What a fitted `imputer` saves. */
export interface ImputerState extends State {
  kind: "imputer";
  fills: number[];
  /** The columns that get an indicator. */
  flagged: number[];
}

export function countMissing({ values }: Vector): number {
  let count = 0;
  for (let k = 0; k < values.length; k++) if (Number.isNaN(values[k])) count++;
  return count;
}

/** The column with `fill` in place of NaN. One without NaN is returned as it is. */
export function fillMissing(vector: Vector, fill: number): Vector {
  if (countMissing(vector) === 0) return vector;
  const values = vector.values.slice();
  for (let k = 0; k < values.length; k++) if (Number.isNaN(values[k])) values[k] = fill;
  return { values, rows: vector.rows };
}

/** 1 where the column is NaN. */
export function missingIndicator(vector: Vector): Vector {
  const { values } = vector;
  const rows = new Int32Array(countMissing(vector));
  for (let k = 0, at = 0; at < rows.length; k++) if (Number.isNaN(values[k])) rows[at++] = vector.rows?.[k] ?? k;
  return { values: new Float64Array(rows.length).fill(1), rows };
}

function* imputed({ fills, flagged }: ImputerState, x: Matrix): Generator<Vector> {
  for (let j = 0; j < x.columns; j++) yield fillMissing(vectorOf(x, j), fills[j]);
  for (const j of flagged) yield missingIndicator(vectorOf(x, j));
}

export const imputation: Behaviour<ImputerState> = {
  apply: (state: ImputerState, x: Matrix): Matrix =>
    assemble(imputed(state, x), { ...x, columns: x.columns + state.flagged.length }),
  names: ({ flagged }: ImputerState, inputNames: readonly string[]): string[] =>
    inputNames.concat(flagged.map((j) => `${inputNames[j]}=missing`)),
};

/** Replaces NaN by the column's weighted training mean. */
export function imputer(options: ImputerOptions = {}): Transform<ImputerState> {
  checkOptionNames("imputer", options, ["indicators"]);
  const { indicators = true } = options;
  return defineTransform(imputation, (x, { weights }) => {
    const vectors = vectorsOf(x);
    return {
      kind: "imputer",
      inputs: x.columns,
      fills: vectors.map((vector) => spreadOf(vector, x.rows, weights).mean),
      flagged: vectors.flatMap((vector, j) => (indicators && countMissing(vector) > 0 ? [j] : [])),
    };
  });
}
