import { counted, failure, list, quote, text } from "@shrinkfit/core";
import { familyKind } from "@shrinkfit/solvers/internal";
import { labelKey, mergeSpellings, writeDate } from "@shrinkfit/tables/internal";
import type { FamilyName } from "../types/options.js";
import { cellAt, labelsIn, type Sample } from "./sample.js";
import type { ColumnStatistics } from "./statistics.js";

// Each class takes a number for every row at every step, so beyond this a cross-validated fit runs for hours.
const MOST_CLASSES = 200;

/** A column's distinct values in order, unless it holds too many numbers. */
export function labelsOf({ type, counts, numbers }: ColumnStatistics): string[] | undefined {
  if (type === "category") return mergeSpellings(counts).levels;
  return numbers?.distinct?.toSorted((a, b) => a - b).map(type === "date" ? writeDate : String);
}

/** The labels, if they can be this family's classes. */
export function checkClasses(column: string, family: FamilyName, labels: string[] | undefined): string[] {
  const target = text`the target ${{ column }}`;
  if (!labels || labels.length > MOST_CLASSES) {
    throw failure(
      "bad-target",
      text`${target} has over ${counted(MOST_CLASSES, "value")}, too many for the classes of a ${family} fit`,
    );
  }
  const some = list(labels.map(quote));
  if (labels.length < 2)
    throw failure("bad-target", text`${target} has only one class, ${some}, so there is nothing to learn`);
  if (labels.length > 2 && !familyKind(family).target.several) {
    const remedy = { option: "family", value: "multinomial" };
    throw failure(
      "bad-target",
      text`a ${family} fit needs two classes, but ${target} has ${labels.length} (${some}); use ${remedy}`,
    );
  }
  return labels;
}

/** The one of a column's labels that the option `positive` names. */
export function findPositive(column: string, labels: readonly string[], positive: string): string {
  const found = labels.find((label) => labelKey(label) === labelKey(positive));
  if (found !== undefined) return found;
  const given = { option: "positive", value: positive };
  throw failure("no-such-label", text`${given} is not a label of ${{ column }}, which has ${list(labels.map(quote))}`);
}

/** Each row's position among the labels. */
export function classCodes(sample: Sample, name: string, labels: readonly string[]): Float64Array {
  const { levels, codes } = labelsIn(sample, name);
  const known = new Map(labels.map((label, code) => [labelKey(label), code]));
  const classOf = levels.map((level) => known.get(labelKey(level)) ?? -1);
  const y = new Float64Array(codes.length);
  for (let row = 0; row < y.length; row++) y[row] = classOf[codes[row]];
  const bad = y.indexOf(-1);
  if (bad < 0) return y;
  const cell = text`${cellAt(sample, bad, name)} is ${quote(levels[codes[bad]])}`;
  throw failure("unknown-class", text`${cell}, which is not one of the model's classes (${list(labels.map(quote))})`);
}
