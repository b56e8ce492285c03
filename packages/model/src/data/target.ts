import { labelKey, listNames, mergeSpellings, quote, writeDate } from "@shrinkfit/tables";
import type { ColumnOptions, FamilyName } from "../types/options.js";
import { counted } from "../words.js";
import { labelsIn, locate, numbersIn, type Sample } from "./sample.js";
import { type ColumnStatistics, checkSize, MAX_CLASSES } from "./statistics.js";

export interface TargetPlan {
  name: string;
  family: FamilyName;
  labels?: string[];
  log: boolean;
}

export function hasClasses(family: FamilyName): boolean {
  return family === "binomial" || family === "multinomial";
}

function labelsOf({ type, counts, numbers }: ColumnStatistics): string[] | undefined {
  if (type === "category") return mergeSpellings(counts).levels;
  return numbers?.distinct?.toSorted((a, b) => a - b).map(type === "date" ? writeDate : String);
}

function guessFamily(column: ColumnStatistics, labels: string[] | undefined, rows: number): [FamilyName, string] {
  if (column.type === "category") {
    if (labels?.length === 2 || labels?.length === 1) return ["binomial", "two labels"];
    const unique = mergeSpellings(column.counts).counts.filter((count) => count === 1).length;
    if (2 * unique <= rows) return ["multinomial", `${labels?.length} labels`];
    throw new Error(
      `the target ${quote(column.name)} is text, and most of its labels are unique (${listNames(labels ?? [], 3)}), ` +
        "so they are not classes. Choose another target, or insist with `family: multinomial`",
    );
  }
  const coded = labels?.length === 2 && (rows >= 20 || ["0,1", "-1,1", "1,2"].includes(String(labels)));
  return coded ? ["binomial", "two values"] : ["gaussian", "a numeric target"];
}

function checkClasses(name: string, family: FamilyName, labels: string[] | undefined): void {
  const target = `the target ${quote(name)}`;
  if (!labels || labels.length > MAX_CLASSES) {
    throw new Error(`${target} has over ${counted(MAX_CLASSES, "value")}, too many for the classes of a ${family} fit`);
  }
  if (labels.length < 2)
    throw new Error(`${target} has only one class, ${listNames(labels)}, so there is nothing to learn`);
  if (family === "binomial" && labels.length > 2) {
    throw new Error(
      `a binomial fit needs two classes, but ${target} has ${labels.length} (${listNames(labels)}); use \`family: multinomial\``,
    );
  }
}

/** The family and the classes, with the reason for a family that was not given. */
export function planTarget(
  column: ColumnStatistics,
  rows: number,
  options: ColumnOptions,
): { target: TargetPlan; reason?: string; notes: string[] } {
  const { name } = column;
  const labels = labelsOf(column);
  const log = options.logTarget ?? false;
  const given = options.family ?? (log ? "gaussian" : undefined);
  const [family, reason] = given ? [given] : guessFamily(column, labels, rows);
  if (log && family !== "gaussian" && family !== "huber") {
    throw new Error(`\`logTarget\` is for the gaussian and huber families, but the family is ${family}`);
  }
  if (hasClasses(family)) {
    checkClasses(name, family, labels);
    return { target: { name, family, labels, log }, reason, notes: [] };
  }
  if (column.type === "category") {
    throw new Error(
      `a ${family} fit needs numbers, but the target ${quote(name)} has labels: ${listNames(labels ?? [], 3)}`,
    );
  }
  if (!log) checkSize(column);
  const count = labels?.length ?? 0;
  const notes =
    !given && column.numbers?.whole && count >= 3 && count <= 20
      ? [`${quote(name)} holds ${count} distinct integers. If they are classes, use \`family: multinomial\`.`]
      : [];
  if (count === 1) notes.push(`${quote(name)} is ${labels?.[0]} in every row, so there is nothing to learn.`);
  if (column.type === "date") notes.push(`${quote(name)} holds dates, which are predicted in days since 1970.`);
  return { target: { name, family, log }, reason, notes };
}

function classCodes(sample: Sample, name: string, labels: readonly string[]): Float64Array {
  const { levels, codes } = labelsIn(sample, name);
  const known = new Map(labels.map((label, code) => [labelKey(label), code]));
  const classOf = levels.map((level) => known.get(labelKey(level)) ?? -1);
  const y = new Float64Array(codes.length);
  for (let row = 0; row < y.length; row++) y[row] = classOf[codes[row]];
  const bad = y.indexOf(-1);
  if (bad < 0) return y;
  throw new Error(
    `${locate(sample, bad)}, column ${quote(name)} is ${quote(levels[codes[bad]])}, which is not one of the ` +
      `model's classes (${listNames(labels)})`,
  );
}

/** The target as the solver takes it: the position of a class, a number, or its logarithm. */
export function encodeTarget(sample: Sample, { name, family, labels, log }: TargetPlan): Float64Array {
  if (labels) return classCodes(sample, name, labels);
  const y = numbersIn(sample, name);
  const positive = log || family === "gamma";
  const bad = positive || family === "poisson" ? y.findIndex((value) => value < 0 || (positive && value === 0)) : -1;
  if (bad >= 0) {
    throw new Error(
      `${locate(sample, bad)}, column ${quote(name)} is ${y[bad]}, but ${log ? "`logTarget`" : `a ${family} fit`} ` +
        `needs a target ${positive ? "above 0" : "of 0 or more"}`,
    );
  }
  return log ? y.map(Math.log) : y;
}
