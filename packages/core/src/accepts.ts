/** How a value is laid out, which is all that a flag's parser or a page's control needs to know. */
export type Shape =
  | "switch"
  | "text"
  | "texts"
  | "column"
  | "columns"
  | "number"
  | "numbers"
  | "choice"
  | "choices"
  | "number-or-text"
  | "number-by-name"
  | "number-or-by-name"
  | "range-by-name"
  | "column-pairs"
  | "code";

/** The values that an option takes. One whose shape is `code` can be given only by a program. */
export interface Accepts {
  readonly shape: Shape;
  /** Completes "must be …". */
  readonly description: string;
  /** Its TypeScript type. */
  readonly type: string;
  readonly choices?: readonly string[];
  includes(value: unknown): boolean;
}

const ofType = (type: string, shape: Shape, description: string): Accepts => ({
  shape,
  description,
  type,
  includes: (value) => typeof value === type,
});

const LIST_SHAPES: Partial<Record<Shape, Shape>> = {
  text: "texts",
  column: "columns",
  number: "numbers",
  choice: "choices",
};

function numberThat(description: string, test: (value: number) => boolean): Accepts {
  const includes = (value: unknown): boolean => typeof value === "number" && !Number.isNaN(value) && test(value);
  return { shape: "number", description, type: "number", includes };
}

function oneOf(choices: readonly string[]): Accepts {
  return {
    shape: "choice",
    description: `one of ${choices.join(", ")}`,
    type: choices.map((choice) => JSON.stringify(choice)).join(" | "),
    choices,
    includes: (value) => choices.includes(value as string),
  };
}

function listOf(item: Accepts, description: string, least = 0): Accepts {
  return {
    ...item,
    shape: LIST_SHAPES[item.shape] ?? item.shape,
    description,
    type: `readonly (${item.type})[]`,
    includes: (value) => Array.isArray(value) && value.length >= least && value.every(item.includes),
  };
}

function either(first: Accepts, second: Accepts, shape = first.shape): Accepts {
  return {
    ...first,
    shape,
    description: `${first.description}, or ${second.description}`,
    type: first.type === second.type ? first.type : `${first.type} | ${second.type}`,
    includes: (value) => first.includes(value) || second.includes(value),
  };
}

function several(item: Accepts): Accepts {
  const list = listOf(item, "a list of them", 1);
  return either(item, list, list.shape);
}

function byName(item: Accepts, shape: Shape = "number-by-name"): Accepts {
  return {
    shape,
    description: `names, each with ${item.description}`,
    type: `Readonly<Record<string, ${item.type}>>`,
    includes: (value) => typeof value === "object" && value !== null && Object.values(value).every(item.includes),
  };
}

function code(type: string, description: string, includes: Accepts["includes"]): Accepts {
  return { shape: "code", description, type, includes };
}

const column = /* @__PURE__ */ ofType("string", "column", "a column's name");

/** The usual sets of values, and the ways to combine them. */
export const accepts = {
  numberThat,
  oneOf,
  listOf,
  either,
  several,
  byName,
  code,
  wholeFrom: (least: number): Accepts =>
    numberThat(`a whole number from ${least} up`, (value) => Number.isInteger(value) && value >= least),
  flag: ofType("boolean", "switch", "true or false"),
  text: ofType("string", "text", "a string"),
  column,
  columns: /* @__PURE__ */ listOf(column, "a list of column names"),
  number: numberThat("a number", () => true),
  size: numberThat("a number from 0 up", (value) => value >= 0 && Number.isFinite(value)),
  positive: numberThat("a number above 0", (value) => value > 0 && Number.isFinite(value)),
  ratio: numberThat("a number from 0 to 1", (value) => value >= 0 && value <= 1),
  share: numberThat("a number between 0 and 1", (value) => value > 0 && value < 1),
};
