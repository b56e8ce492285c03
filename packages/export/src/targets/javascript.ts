import type { Model, ModelColumn } from "@shrinkfit/predict";
import { classesOf, nearRange } from "@shrinkfit/predict/internal";
import type { Description } from "../describe/model.js";
import type { Exported } from "../exported.js";
import type { Cell, Source } from "../expression.js";
import { RUNTIME } from "../generated/runtime.js";
import { type Syntax, write } from "../write.js";
import { countSteps } from "./layers.js";
import type { Field } from "./runtime.js";

/** A value as source text that can end neither a comment nor a script element. */
function literal(value: unknown): string {
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[<*@\u2028\u2029]/g, escaped);
}

function fieldOf(source: Source, column: ModelColumn | undefined, isUsed: boolean): Field {
  const field = { ...source, optional: column?.gaps ?? column?.indicator ?? false };
  if (column?.type === "category") return { ...field, type: "label", levels: column.levels };
  if (column?.type === "text") return { ...field, words: column.words, idf: column.idf };
  const near = column && isUsed ? nearRange(column) : undefined;
  return { ...field, near: near?.every(Number.isFinite) ? near : undefined, wild: column?.wild };
}

function cellCode(cell: Cell, value: string): string {
  if (cell.kind === "word") return `(${value}?.get(${literal(cell.word)}) ?? 0)`;
  if (cell.kind !== "isMissing") return value;
  return cell.source.type === "label" ? `!${value}` : `Number.isNaN(${value})`;
}

/** The result's fields, from the text or the type of each output. A key in brackets may even be `__proto__`. */
function resultOf({ labels, targets }: Model, values: string[], key: (name: string) => string): string {
  const record = (names: string[], own: string[]): string =>
    `{ ${names.map((name, k) => `${key(name)}: ${own[k]}`).join(", ")} }`;
  if (labels) return `prediction: ${values[0]}, probabilities: ${record(labels, values.slice(1))}`;
  return `prediction: ${targets ? record(targets, values) : values[0]}`;
}

const CELL_TYPES = {
  number: "number | bigint | boolean | string | null",
  date: "Date | string | null",
  label: "string | number | boolean | null",
};

function typesOf({ model, sources, outputs }: Description, fields: Field[]): [row: string, prediction: string] {
  const keys = sources.map(
    ({ name, type }, j) => `${literal(name)}${fields[j].optional ? "?" : ""}: ${CELL_TYPES[type]}`,
  );
  const values = outputs.map((_, k) => (k === 0 && classesOf(model)?.map(literal).join(" | ")) || "number");
  return [`{ ${keys.join(", ")} }`, `{ ${resultOf(model, values, literal)}, outside?: string[], unseen?: string[] }`];
}

/** An ES module with no import, and its declaration file. */
export function toJavaScript(description: Description): Exported {
  const { model, sources, refusals, outputs } = description;
  const columns = new Map(model.columns.map((column) => [column.name, column]));
  const used = new Set(model.terms.flatMap(({ factors }) => factors.map(({ column }) => column)));
  const fields = sources.map((source) => fieldOf(source, columns.get(source.name), used.has(source.name)));
  const positions = new Map(sources.map(({ name }, j) => [name, j]));
  const uses = countSteps([...refusals.map(({ condition }) => condition), ...outputs.map(([, value]) => value)]);
  const steps = new Map([...uses.keys()].map((one, k) => [one, `v${k + 1}`]));
  const syntax: Syntax = {
    number: String,
    cell: (cell) => cellCode(cell, `cells[${positions.get(cell.source.name)}]`),
    class: (position) => literal(classesOf(model)?.[position]),
    names: {
      min: "Math.min(",
      max: "Math.max(",
      exp: "Math.exp(",
      ln: "Math.log(",
      floor: "Math.floor(",
      "=": "===",
      and: "&&",
      or: "||",
    },
    cases: (cases, otherwise) => `(${cases.map(([test, then]) => `${test} ? ${then} : `).join("")}${otherwise})`,
    choose: (code, branches) =>
      `(() => { switch (${code}) { ${branches.map(([own, then]) => `case ${own}: return ${then};`).join(" ")} default: return 0; } })()`,
    step: (one) => steps.get(one),
    space: " ",
  };
  const body = [
    ...[...steps].map(([one, name]) => `const ${name} = ${write(one.value, syntax)};`),
    ...refusals.map(
      ({ condition, code, column, problem }) =>
        `if (${write(condition, syntax)}) refuse(${[code, column, problem].map(literal).join(", ")});`,
    ),
    `return { ${resultOf(
      model,
      outputs.map(([, value]) => write(value, syntax)),
      (name) => `[${literal(name)}]`,
    )} };`,
  ];
  const [row, prediction] = typesOf(description, fields);
  const signature = "{ (rows: readonly Row[]): Prediction[]; (row: Row): Prediction }";
  const module = [
    "// A model written by Shrinkfit. The next line reads cells as the training rows were read.",
    RUNTIME.trim(),
    "",
    `/** @typedef {${row}} Row */`,
    `/** @typedef {${prediction}} Prediction */`,
    "",
    `const columns = ${literal({ fields, readings: model.readings, na: model.na })};`,
    "",
    `/** @type {${signature}} */`,
    "const predict = runtime.predictor(columns, (cells, refuse) => {",
    ...body.map((line) => `  ${line}`),
    "});",
    "export default predict;\n",
  ];
  const types = [
    `export type Row = ${row};`,
    `export type Prediction = ${prediction};`,
    "/** An object in and an object out, or an array of each. */",
    `declare const predict: ${signature};`,
    "export default predict;\n",
  ];
  return { text: module.join("\n"), extension: "js", types: types.join("\n"), notices: [] };
}
