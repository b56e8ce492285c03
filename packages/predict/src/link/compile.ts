import type { ModelColumn } from "../file/columns.js";
import type { Model } from "../file/model.js";
import type { ModelTerm } from "../file/terms.js";
import type { Input, Listener } from "./input.js";
import { labelInput, shares } from "./labels.js";
import { numberInput } from "./numbers.js";
import { newFeature, newSum, type Sum } from "./sum.js";
import { addTerm, type Encodings } from "./terms.js";

/** A model's η as a machine: begin the sum, give each input its cell, and end the sum. */
export interface Compiled {
  /** Its outputs are each η, and then the sum of the spread's terms. */
  sum: Sum;
  /** One for each of the model's columns. */
  inputs: Input[];
  /** Adds an input whose value, after `convert`, is added to every η. */
  shift(name: string, convert: (cell: number) => number): void;
  /** The contributions of the average row. */
  averages(): Float64Array;
}

/** A model may have an offset and an exposure. */
const MOST_SHIFTS = 2;

/**
 * @param noise The terms of the spread, if an interval is wanted.
 * @param credit Whether each input's contribution is kept.
 */
export function compile(
  { columns, intercepts, terms, extrapolate }: Model,
  noise: ModelTerm[],
  credit: boolean,
  listenerOf: (column: ModelColumn) => Listener,
): Compiled {
  const width = intercepts.length + 1;
  const sum = newSum([...intercepts, 0], credit ? columns.length + MOST_SHIFTS : 0);
  const encodings: Encodings = new Map(columns.map(({ name }) => [name, new Map()]));
  const positions = new Map(columns.map(({ name }, j) => [name, j]));
  const outputsFor = (inputs: number[]) =>
    intercepts.map((_, output) => ({ output, credits: credit ? inputs.map((j) => j * width + output) : [] }));
  for (const term of terms) {
    const own = new Set(term.factors.map(({ column }) => positions.get(column) as number));
    addTerm(encodings, term, extrapolate, outputsFor([...own]));
  }
  for (const term of noise) addTerm(encodings, term, extrapolate, [{ output: width - 1, credits: [] }]);
  const encodedOf = ({ name }: ModelColumn) => [...(encodings.get(name)?.values() ?? [])];
  const inputs: Input[] = columns.map((column) =>
    "fill" in column
      ? numberInput(column, encodedOf(column), sum, listenerOf(column))
      : labelInput(column, encodedOf(column), sum, listenerOf(column)),
  );
  return {
    sum,
    inputs,
    shift(name, convert): void {
      const feature = newFeature();
      feature.alone = outputsFor([inputs.length]).map((output) => ({ others: [], coefficient: 1, ...output }));
      inputs.push({ name, type: "number", put: (cell) => sum.set(feature, convert(cell)) });
    },
    averages(): Float64Array {
      sum.begin();
      for (const column of columns) {
        if ("fill" in column) numberInput(column, encodedOf(column), sum, () => {}).put(column.fill);
        else for (const setting of shares(encodedOf(column))) sum.set(...setting);
      }
      sum.end();
      const found = sum.contributions.slice(0, inputs.length * width);
      for (const [j, { mean = [] }] of columns.entries()) found.set(mean, j * width);
      return found;
    },
  };
}
