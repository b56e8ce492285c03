import { nameIndex, noSuchColumn, quote } from "@shrinkfit/tables";
import { type Axis, type Basis, checkCells, listTerms, type PolynomialTerm, termName } from "@shrinkfit/transforms";
import { checkSize } from "../data/statistics.js";
import type { ByName, ModelOptions } from "../types/options.js";
import { distinct } from "./features.js";
import type { Plan } from "./plan.js";

/** The columns of the model matrix at one degree. Nothing in it is learned from the rows of a fold. */
export interface Layout {
  degree: number;
  basis: Basis;
  /** For each column of the plan, whether it enters through the basis, and so needs a range. */
  curved: boolean[];
  /** For each column, the range that the options give it, if they do. */
  ranges: (Axis["range"] | undefined)[];
  terms: PolynomialTerm[];
  names: string[];
  /** The expected share of entries that are not 0. */
  density: number;
}

const NO_POWERS = "it is a category, or has at most two values";

/** A column of two values is an indicator already. */
function takesPowers(plan: Plan, column: number): boolean {
  const { numbers } = plan.used[column].statistics;
  return numbers !== undefined && (numbers.distinct?.length ?? 3) > 2;
}

/** An option's entries, under the positions of the columns that they name. */
function byColumn<Value>(plan: Plan, given: ByName<Value> = {}): [column: number, value: Value][] {
  const entries = Object.entries(given);
  if (entries.length === 0) return [];
  const names = plan.columns.map(({ name }) => name);
  const find = nameIndex(names);
  return entries.map(([name, value]) => {
    const column = find(name);
    if (column < 0) throw noSuchColumn(name, names, "the model");
    return [column, value];
  });
}

function columnDegrees(plan: Plan, degree: number, given: ModelOptions["degrees"]): number[] {
  const degrees = plan.columns.map((_, column) => (takesPowers(plan, column) ? degree : 1));
  for (const [column, own] of byColumn(plan, given)) {
    if (own > 1 && !takesPowers(plan, column)) {
      throw new Error(`${quote(plan.columns[column].name)} cannot have degree ${own}: ${NO_POWERS}`);
    }
    degrees[column] = own;
  }
  return degrees;
}

function columnRanges(plan: Plan, given: ModelOptions["ranges"]): Layout["ranges"] {
  const ranges: Layout["ranges"] = plan.columns.map(() => undefined);
  for (const [column, [low, high]] of byColumn(plan, given)) {
    const name = quote(plan.columns[column].name);
    const { numbers } = plan.used[column].statistics;
    if (!numbers || !takesPowers(plan, column)) throw new Error(`${name} cannot have a range: ${NO_POWERS}`);
    const [least, most] = numbers.range;
    if (least < low || most > high) {
      throw new RangeError(`\`ranges\` gives ${name} ${low} to ${high}, but its values run from ${least} to ${most}`);
    }
    ranges[column] = [low, high];
  }
  return ranges;
}

export function layOut(plan: Plan, degree: number, options: ModelOptions): Layout {
  const { features } = plan;
  const interactions = options.interactions ?? false;
  // A Legendre term hides a constant, which a fit without an intercept must not have.
  const basis = options.intercept === false ? "monomial" : (options.basis ?? "legendre");
  const degrees = columnDegrees(plan, degree, options.degrees);
  const curved = degrees.map((own, column) => own > 1 || (interactions && takesPowers(plan, column)));
  for (const [column, { statistics }] of plan.used.entries()) {
    checkSize(statistics, basis === "monomial" ? Math.max(degrees[column], 2 * Number(interactions)) : 1);
  }
  const terms = listTerms({
    degrees: features.map(({ column, slot }) => (slot === 0 ? degrees[column] : 1)),
    productDegree: interactions ? Math.max(degree, 2) : 0,
    exclusive: features.map(({ column }) => column),
  });
  const axes = features.map(({ column, slot }) => (slot === 0 && curved[column] ? { basis } : null));
  const densities = features.map(({ column, slot }, j) =>
    axes[j] && basis !== "monomial" ? 1 : plan.used[column].densities[slot],
  );
  const filled = terms.reduce((sum, term) => sum + term.reduce((share, [j]) => share * densities[j], 1), 0);
  const featureNames = features.map(({ name }) => name);
  const names = distinct(terms.map((term) => termName(term, featureNames, axes)));
  const ranges = columnRanges(plan, options.ranges);
  return { degree, basis, curved, ranges, terms, names, density: filled / terms.length };
}

/** Dense kernels are several times faster per entry, so sparse storage must save a lot, or the input be sparse. */
export function storageFor(plan: Plan, { terms, density }: Layout): "dense" | "sparse" {
  const rows = plan.rows.used;
  const cells = rows * terms.length;
  const preferred = cells > 2e7 || plan.used.some(({ statistics }) => statistics.type === "sparse");
  const sparse = preferred ? density < 0.5 : density < 0.1 && cells > 1e5;
  checkCells(rows, terms.length, sparse ? density : 1);
  return sparse ? "sparse" : "dense";
}
