import type { Model } from "../file/model.js";
import type { ModelTerm } from "../file/terms.js";
import type { Input, Listener } from "./input.js";
import { labelInput, shares } from "./labels.js";
import { numberInput } from "./numbers.js";
import { Sum } from "./sum.js";
import { Features } from "./terms.js";

/** A model's η as a machine: begin the sum, give each input its cell, and end the sum. */
export interface Compiled {
  /** Its outputs are each η, and then the sum of the spread's terms. */
  sum: Sum;
  /** One for each of the model's columns. */
  inputs: Input[];
  /** The contributions of the average row. */
  averages(): Float64Array;
}

export interface CompileOptions {
  /** The terms of the spread, if an interval is wanted. */
  noise?: ModelTerm[];
  /** Whether each column's contribution is kept. */
  credit?: boolean;
  listenerOf(column: Model["columns"][number]): Listener;
}

export function compile(model: Model, { noise = [], credit, listenerOf }: CompileOptions): Compiled {
  const { columns, intercepts } = model;
  const width = intercepts.length + 1;
  const sum = new Sum([...intercepts, 0], credit ? columns.length : 0);
  const features = new Features(model.extrapolate);
  const positions = new Map(columns.map(({ name }, j) => [name, j]));
  const outputs = [...intercepts.keys()];
  for (const term of model.terms) {
    const own = credit ? [...new Set(term.factors.map(({ column }) => positions.get(column) as number))] : [];
    features.add(term, outputs, (output) => own.map((j) => j * width + output));
  }
  for (const term of noise) features.add(term, [width - 1], () => []);
  const inputs = columns.map((column) =>
    "fill" in column
      ? numberInput(column, features.of(column.name), sum, listenerOf(column))
      : labelInput(column, features.of(column.name), sum, listenerOf(column)),
  );
  const averages = (): Float64Array => {
    sum.begin();
    for (const column of columns) {
      const encoded = features.of(column.name);
      if ("fill" in column) numberInput(column, encoded, sum, () => {}).put(column.fill);
      else for (const [feature, share] of shares(encoded)) sum.set(feature, share);
    }
    sum.end();
    const found = sum.contributions.slice();
    for (const [j, { mean = [] }] of columns.entries()) found.set(mean, j * width);
    return found;
  };
  return { sum, inputs, averages };
}
