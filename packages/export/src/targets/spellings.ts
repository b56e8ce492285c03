import { labelKey, labelReader, missingNumbers, numberReader } from "@shrinkfit/cells";
import type { CategoryColumn, Model } from "@shrinkfit/predict";
import { readingOf } from "@shrinkfit/predict/internal";
import { FIRST_LEVEL, MISSING } from "../expression.js";

/** The code of each way to write a category's labels, for an engine that can only trim a cell and fold its case. */
export interface Spellings {
  /** Those whose case matters, which are tried first. */
  exact: Map<string, number>;
  /** The others, in which a to z are in lower case. */
  folded: Map<string, number>;
}

const TRUTHS: Record<string, string> = { 0: "false", 1: "true" };

function variants(label: string): string[] {
  const key = labelKey(label);
  const ofNumber = /^-?\d+$/.test(key) ? [`${key}.0`, TRUTHS[key] ?? key] : [];
  // Some engines know the case of a to z alone.
  const cases = [key.toUpperCase(), key.replace(/^./u, (first) => first.toUpperCase())];
  return [label, key, ...ofNumber, ...cases].filter((variant) => labelKey(variant) === key);
}

export function spellingsOf(model: Model, { name, levels }: CategoryColumn): Spellings {
  const read = labelReader(readingOf(model)(name), model.na);
  const spellings: Spellings = { exact: new Map(), folded: new Map() };
  const add = (text: string, code: number, anyCase: boolean): void => {
    if (anyCase)
      spellings.folded.set(
        text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
        code,
      );
    else spellings.exact.set(text, code);
  };
  for (const [k, level] of levels.entries()) {
    for (const text of variants(level))
      add(text, FIRST_LEVEL + k, labelKey(text.toUpperCase()) === labelKey(text.toLowerCase()));
  }
  for (const text of ["", "NA", ...(model.na ?? [])]) {
    if (read(text) === "") add(text.trim(), MISSING, read(text.toLowerCase()) === "");
  }
  return spellings;
}

/** The code of each value of a category of numbers or dates. */
export function numberCodes({ na }: Model, { levels }: CategoryColumn, type: "number" | "date"): Map<number, number> {
  const read = numberReader({ type });
  const codes = new Map(levels.map((level, k) => [read(level) ?? Number.NaN, FIRST_LEVEL + k]));
  codes.delete(Number.NaN);
  for (const value of type === "number" ? missingNumbers(na) : []) codes.set(value, MISSING);
  return codes;
}

/** The texts that mean "missing" among numbers, in a sheet or a table that was loaded from a file. */
export function missingTexts({ na = ["NA"] }: Model): string[] {
  return [...new Set(["", ...na.map((text) => text.trim())])];
}
