import { list, note, quote, text } from "@shrinkfit/core";
import type { Model } from "@shrinkfit/predict";
import type { Description } from "../describe/model.js";
import type { Exported } from "../exported.js";
import { type Cell, either, MISSING, UNKNOWN } from "../expression.js";
import type { ExportOptions } from "../generated/options.js";
import { cannotExport, type Syntax, write } from "../write.js";
import { missingTexts, numberCodes, spellingsOf } from "./spellings.js";

/** Excel's limits. */
const LONGEST_FORMULA = 8192;
const LONGEST_STRING = 255;
const MOST_CHOICES = 254;
/** The serial number of 1 January 1970. */
const EPOCH = 25569;

const tooLarge = (limit: string): Error =>
  cannotExport(
    text`this model's formula would pass Excel's limit of ${limit}; fit a smaller model, or use ${{ option: "to", value: "sql" }}`,
  );

/** Refuses a part as soon as it is too long, before it is copied many times. */
function short(formula: string): string {
  if (formula.length > LONGEST_FORMULA) throw tooLarge("8,192 characters");
  return formula;
}

/** A, B, …, Z, AA, … */
function letters(position: number): string {
  return (position >= 26 ? letters(Math.floor(position / 26) - 1) : "") + String.fromCharCode(65 + (position % 26));
}

const number = (value: number): string => String(value).toUpperCase();

function string(label: string): string {
  if (label.length > LONGEST_STRING) throw tooLarge(`255 characters in a label, with ${quote(label)}`);
  // A line break or a tab would cut the formula when it is pasted.
  const literal = `"${label.replaceAll('"', '""')}"`;
  return literal.replace(/[^ -\u{10ffff}]/gu, (control) => `"&CHAR(${control.charCodeAt(0)})&"`);
}

/** What the code of the label that equals `key` adds to `UNKNOWN`. MATCH would take * and ? for wildcards. */
function matches(key: string, codes: Map<string, number>): string[] {
  const entries = [...codes].map(([label, code]) => ({ literal: string(label), rise: code - UNKNOWN }));
  const fitsArray = ({ literal }: (typeof entries)[0]): boolean => !literal.includes("&CHAR(");
  const listed = entries.filter(fitsArray);
  const [literals, rises] = [listed.map(({ literal }) => literal), listed.map(({ rise }) => rise)];
  return [
    ...(listed.length > 0 ? [`SUMPRODUCT(EXACT(${key},{${literals}})*{${rises}})`] : []),
    ...entries.filter((entry) => !fitsArray(entry)).map(({ literal, rise }) => `EXACT(${key},${literal})*${rise}`),
  ];
}

function cellFormula(cell: Cell, address: string, model: Model): string {
  const { name, type } = cell.source;
  if (type !== "label") {
    // Arithmetic makes an error of text, which MIN and MAX would pass over.
    const value = type === "date" ? `(${address}-${EPOCH})` : `(${address}*1)`;
    const isMissing = `OR(${missingTexts(model).map((missing) => `${address}=${string(missing)}`)})`;
    if (cell.kind !== "level") return cell.kind === "number" ? value : isMissing;
    const codes = numberCodes(model, cell.column, type);
    const rises = [...codes.values()].map((code) => code - UNKNOWN);
    return short(
      `IF(${isMissing},${MISSING},${UNKNOWN}+SUMPRODUCT((${value}={${[...codes.keys()].map(number)}})*{${rises}}))`,
    );
  }
  if (cell.kind !== "level") {
    throw cannotExport(
      text`a formula cannot split the text of ${{ column: name }} into words; use ${{ option: "to", value: "js" }}`,
    );
  }
  const { exact, folded } = spellingsOf(model, cell.column);
  // TRIM also makes one space of several.
  const lowered = new Map([...folded].map(([label, code]) => [label.replace(/ +/g, " ").toLowerCase(), code]));
  const parts = [...matches(`TRIM(${address})`, exact), ...matches(`LOWER(TRIM(${address}))`, lowered)];
  return short(`(${[UNKNOWN, ...parts].join("+")})`);
}

function syntaxOf(model: Model, addresses: Map<string, string>): Syntax {
  const { labels = [], labelType } = model;
  return {
    number,
    cell: (cell) => cellFormula(cell, addresses.get(cell.source.name) as string, model),
    class: (position) => (labelType === "number" ? String(Number(labels[position])) : string(labels[position])),
    names: { min: "MIN(", max: "MAX(", exp: "EXP(", ln: "LN(", floor: "INT(", "=": "=", and: "AND(", or: "OR(" },
    cases(cases, otherwise) {
      if (cases.length > 50) throw tooLarge("64 nested functions");
      return short(cases.reduceRight((rest, [test, then]) => `IF(${test},${then},${rest})`, otherwise));
    },
    choose(code, branches) {
      const last = branches.reduce((most, [own]) => Math.max(most, own), 0);
      if (last >= MOST_CHOICES) throw tooLarge(`${MOST_CHOICES} choices`);
      const values = new Array<string>(last + 1).fill("0");
      for (const [own, then] of branches) values[own - 1] = then;
      return short(`CHOOSE(MIN(${code},${last + 1}),${values})`);
    },
    space: "",
  };
}

/** A formula for row 2 for each column of `shrinkfit predict`, one to a line. A row that the model refuses gets #N/A. */
export function toExcel({ model, sources, refusals, outputs }: Description, options: ExportOptions): Exported {
  const names = sources.map(({ name }) => name);
  const header = options.columns ?? names;
  const absent = names.filter((name) => !header.includes(name)).map((column) => ({ column }));
  if (absent.length > 0)
    throw cannotExport(text`${{ option: "columns" }} lacks ${list(absent)}, which the model needs`);
  const places = names.map((name) => letters(header.indexOf(name)));
  const syntax = syntaxOf(model, new Map(names.map((name, j) => [name, `$${places[j]}2`])));
  const refused = refusals.length > 0 && write(either(refusals.map(({ condition }) => condition)), syntax);
  const formulas = outputs.map(([, value]) => {
    const formula = write(value, syntax);
    return short(refused ? `=IF(${refused},NA(),${formula})` : `=${formula}`);
  });
  const layout = names.flatMap((column, j) => text`${j > 0 ? ", " : ""}${{ column }} in ${places[j]}`);
  const lines =
    outputs.length > 1
      ? text` The lines give ${list(
          outputs.map(([name]) => quote(name)),
          100,
        )}.`
      : "";
  const usage = text`Paste a formula into row 2 and fill it down. It reads ${layout}; ${{ option: "columns" }} gives another order.${lines}`;
  return { text: `${formulas.join("\n")}\n`, extension: "txt", notices: [note("sheet-layout", usage)] };
}
