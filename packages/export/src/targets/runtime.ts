// What an exported module holds besides its expression. `scripts/embed-runtime.js` bundles it into a string.
import { labelKey } from "@shrinkfit/cells";
import { text } from "@shrinkfit/core";
import type { Model, Range } from "@shrinkfit/predict";
import { badCell, type Feeder, type Input, objectReader, weighWords, wordsOf } from "@shrinkfit/predict/internal";
import { FIRST_LEVEL, MISSING, type Source, UNKNOWN } from "../expression.js";

/** A column, with what is needed to read it. */
export interface Field extends Source {
  optional: boolean;
  levels?: string[];
  words?: string[];
  idf?: number[];
  /** A value outside `near`, or in one of `wild`, is reported. */
  near?: Range;
  wild?: Range[];
}

/** A number or NaN, a level's code, or a text's weights by word (none if it is missing). */
type Value = number | Map<string, number> | undefined;

type Refuse = (code: string, column: string, problem: string) => never;

function labelValue({ levels, words = [], idf = [] }: Field): (label: string) => Value {
  const codes = new Map(levels?.map((level, k) => [labelKey(level), FIRST_LEVEL + k]));
  if (levels) return (label) => (label === "" ? MISSING : (codes.get(labelKey(label)) ?? UNKNOWN));
  const positions = new Map(words.map((word, at) => [word, at]));
  return (label) => {
    const weights = weighWords(
      wordsOf(label).map((word) => positions.get(word) ?? -1),
      idf,
    );
    return label === "" ? undefined : new Map([...weights].map(([at, weight]) => [words[at], weight]));
  };
}

/** The function that reads an object or an array of them as `predictor` does, and gives their cells to `compute`. */
export function predictor(
  how: Pick<Model, "readings" | "na"> & { fields: Field[] },
  compute: (cells: Value[], refuse: Refuse) => object,
): (rows: never) => object {
  const cells: Value[] = [];
  let position = 0;
  let doubts: Record<string, string[]> = {};
  const doubt = (key: string, name: string): void => {
    doubts[key] = [...(doubts[key] ?? []), name];
  };
  const inputs = how.fields.map((field, j): Input => {
    const { name, type, optional, near, wild = [] } = field;
    if (type === "label") {
      const readLabel = labelValue(field);
      const put = (value: Value) => (): void => {
        cells[j] = value;
        if (value === UNKNOWN) doubt("unseen", name);
      };
      return { name, type, optional, prepare: (label) => put(readLabel(label)) };
    }
    const put = (x: number): void => {
      cells[j] = x;
      const isFar = near && (x < near[0] || x > near[1]);
      if (isFar || wild.some(([low, high]) => x >= low && x <= high)) doubt("outside", name);
    };
    return { name, type, optional, put };
  });
  const feeder: Feeder = { locate: () => (position ? text`${{ row: position }}, ` : []), notice() {} };
  const read = objectReader(how, inputs, feeder);
  const refuse: Refuse = (code, column, problem) => {
    throw badCell(feeder, code, column, problem);
  };
  const predictRow = (row: never, index: number): object => {
    position = index + 1;
    doubts = {};
    read(row);
    return Object.assign(compute(cells, refuse), doubts);
  };
  return (rows: never) => (Array.isArray(rows) ? Array.from(rows, predictRow) : predictRow(rows, -1));
}
