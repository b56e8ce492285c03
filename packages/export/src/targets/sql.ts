import { text } from "@shrinkfit/core";
import type { Model } from "@shrinkfit/predict";
import type { Description } from "../describe/model.js";
import type { Exported } from "../exported.js";
import { type Cell, type Expression, either, MISSING, type Step, step, sum, UNKNOWN, when } from "../expression.js";
import type { ExportOptions } from "../generated/options.js";
import { cannotExport, type Syntax, write } from "../write.js";
import { DIALECTS, type Dialect } from "./dialects.js";
import { countSteps, layersOf, type Value } from "./layers.js";
import { missingTexts, numberCodes, spellingsOf } from "./spellings.js";

/** PostgreSQL allows 1,664 columns in a query, and SQLite 2,000. */
const MOST_COLUMNS = 1600;

const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The code that belongs to `key`'s value. */
function match<Key>(
  key: string,
  codes: Map<Key, number>,
  literal: (key: Key) => string,
  otherwise = String(UNKNOWN),
): string {
  const cases = [...codes].map(([own, code]) => `WHEN ${literal(own)} THEN ${code}`);
  return cases.length > 0 ? `CASE ${key} ${cases.join(" ")} ELSE ${otherwise} END` : otherwise;
}

function cellSql(cell: Cell, column: string, model: Model, dialect: Dialect): string {
  const { name, type } = cell.source;
  if (type !== "label") {
    const value = dialect.read[type](column);
    const isMissing = dialect.isMissing(column, type, missingTexts(model).map(dialect.string).join(", "));
    if (cell.kind !== "level") return cell.kind === "number" ? value : isMissing;
    return `CASE WHEN ${isMissing} THEN ${MISSING} ELSE ${match(value, numberCodes(model, cell.column, type), dialect.number)} END`;
  }
  if (cell.kind !== "level") {
    throw cannotExport(
      text`SQL cannot split the text of ${{ column: name }} into words as the model does; use ${{ option: "to", value: "js" }}`,
    );
  }
  const trimmed = `coalesce(trim(CAST(${column} AS text)), '')`;
  const { exact, folded } = spellingsOf(model, cell.column);
  // Beyond ASCII each engine folds in its own way, so it folds both sides.
  const lowered = (label: string): string =>
    /[^ -~]/.test(label) ? `lower(${dialect.string(label)})` : dialect.string(label);
  return match(trimmed, exact, dialect.string, match(`lower(${trimmed})`, folded, lowered));
}

function syntaxOf(model: Model, dialect: Dialect, nameOf: (value: Value) => string | undefined): Syntax {
  const { labels = [], labelType } = model;
  return {
    number: dialect.number,
    cell: (cell) => cellSql(cell, nameOf(cell.source.name) as string, model, dialect),
    class: (position) => (labelType === "number" ? String(Number(labels[position])) : dialect.string(labels[position])),
    names: {
      min: dialect.least,
      max: dialect.greatest,
      exp: "exp(",
      ln: "ln(",
      floor: "floor(",
      "=": "=",
      and: "AND",
      or: "OR",
    },
    cases: (cases, otherwise) =>
      `CASE ${cases.map(([test, then]) => `WHEN ${test} THEN ${then}`).join(" ")} ELSE ${otherwise} END`,
    choose: (code, branches) =>
      `CASE ${code} ${branches.map(([own, then]) => `WHEN ${own} THEN ${then}`).join(" ")} ELSE 0 END`,
    step: nameOf,
    space: " ",
  };
}

/** The steps that get a column: those that are used most, as far as there is room. */
function stepsToName(roots: Expression[], always: Expression[], room: number): Set<Step> {
  const uses = countSteps(roots);
  const repeated = [...uses].filter(([, count]) => count > 1).sort(([, a], [, b]) => b - a);
  const chosen = new Set([...always, ...repeated.slice(0, Math.max(room, 0)).map(([one]) => one)]);
  return new Set([...uses.keys()].filter((one) => chosen.has(one)));
}

/** One SELECT. A row that the model refuses, or whose cell cannot be read, gets NULL. */
export function toSql({ model, sources, refusals, links, outputs }: Description, options: ExportOptions): Exported {
  const { table = "data", id = [] } = options;
  const dialect = DIALECTS[options.dialect ?? "postgres"];
  const refused = refusals.length > 0 ? step(when(either(refusals.map(({ condition }) => condition)), 1, 0)) : 0;
  const roots = [refused, ...links, ...outputs.map(([, value]) => value)];
  const named = stepsToName(roots, [refused, ...links], MOST_COLUMNS - sources.length - links.length - id.length);

  const aliases = new Map<Value, string>();
  const aliasOf = (value: Value): string =>
    aliases.get(value) ?? (aliases.set(value, `v${aliases.size + 1}`).get(value) as string);
  let from = `${table.split(".").map(identifier).join(".")} AS t`;
  let readsTable = true;
  // SQLite takes a quoted name that is no column for a string, unless its table is named too.
  const nameOf = (value: Value): string | undefined => {
    if (typeof value !== "string") return named.has(value) ? aliasOf(value) : undefined;
    return readsTable ? `t.${identifier(value)}` : aliasOf(value);
  };
  const syntax = syntaxOf(model, dialect, nameOf);
  for (const { computed, passed } of layersOf(roots, named, id)) {
    const columns = [
      ...passed.map((value) => (readsTable ? `${nameOf(value)} AS ${aliasOf(value)}` : aliasOf(value))),
      ...computed.map((one) => `CAST(${write(one.value, syntax)} AS ${dialect.double}) AS ${aliasOf(one)}`),
    ];
    from = `(\nSELECT\n  ${columns.join(",\n  ")}\nFROM ${from}${dialect.fence}\n) AS t`;
    readsTable = false;
  }
  const usable = [
    `${write(sum(links), syntax)} IS NOT NULL`,
    ...(refused ? [`${write(refused, syntax)} = 0`] : []),
  ].join(" AND ");
  const columns = [
    ...id.map((name) => `${nameOf(name)} AS ${identifier(name)}`),
    ...outputs.map(([name, value]) => `CASE WHEN ${usable} THEN ${write(value, syntax)} END AS ${identifier(name)}`),
  ];
  return { text: `SELECT\n  ${columns.join(",\n  ")}\nFROM ${from}\n`, extension: "sql", notices: [] };
}
