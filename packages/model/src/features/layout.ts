import { failure, text } from "@shrinkfit/core";
import { nameIndex, noSuchColumn } from "@shrinkfit/tables/internal";
import {
  type Axis,
  type Basis,
  checkCells,
  listTerms,
  type PolynomialTerm,
  termName,
} from "@shrinkfit/transforms/internal";
import { checkSize } from "../data/statistics.js";
import type { ByName, ModelOptions } from "../types/options.js";
import type { Plan } from "./plan.js";

/** The columns of the model matrix at one degree. Nothing in it is learned from the rows of a fold. */
export interface Layout {
  degree: number;
  basis: Basis;
  /** For each column of the plan, whether it enters through the basis, and so needs a range. */
  curved: boolean[];
  /** For each column, whether it has gaps that take the training mean. */
  filled: boolean[];
  /** For each column, the range that the options give it, if they do. */
  ranges: (Axis["range"] | undefined)[];
  terms: PolynomialTerm[];
  names: string[];
  /** The expected share of entries that are not 0. */
  density: number;
}

const NO_POWERS = "it is not a plain number, or has at most two values";

function takesPowers(plan: Plan, column: number): boolean {
  return plan.used[column].features[0].takesPowers ?? false;
}

/** A level may be called `other`, and a column `x^2`: a name that is taken gets `.2`, `.3`, … */
export function distinct(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let use = 2; taken.has(free); use++) free = `${name}.${use}`;
    taken.add(free);
    return free;
  });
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
      throw failure(
        "bad-option",
        text`${{ column: plan.columns[column].name }} cannot have degree ${own}: ${NO_POWERS}`,
      );
    }
    degrees[column] = own;
  }
  return degrees;
}

function columnRanges(plan: Plan, given: ModelOptions["ranges"]): Layout["ranges"] {
  const ranges: Layout["ranges"] = plan.columns.map(() => undefined);
  for (const [column, [low, high]] of byColumn(plan, given)) {
    const { name, range: [least, most] = [low, high] } = plan.columns[column];
    if (!takesPowers(plan, column))
      throw failure("bad-option", text`${{ column: name }} cannot have a range: ${NO_POWERS}`);
    if (least < low || most > high) {
      const message = text`${{ option: "ranges" }} gives ${{ column: name }} ${low} to ${high}, but its values run from ${least} to ${most}`;
      throw failure("bad-option", message, RangeError);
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
  const standsAlone = features.map(({ interacts }) => interactions && !interacts);
  const terms = listTerms({
    degrees: features.map(({ column, slot }, j) => (standsAlone[j] ? 0 : slot === 0 ? degrees[column] : 1)),
    productDegree: interactions ? Math.max(degree, 2) : 0,
    exclusive: features.map(({ column }) => column),
  });
  for (const [j, alone] of standsAlone.entries()) if (alone) terms.push([[j, 1]]);
  const axes = features.map(({ column, slot }) => (slot === 0 && curved[column] ? { basis } : null));
  const densities = features.map(({ density }, j) => (axes[j] && basis !== "monomial" ? 1 : density));
  const stored = terms.reduce((sum, term) => sum + term.reduce((share, [j]) => share * densities[j], 1), 0);
  const filled = plan.used.map((use) => use.features.some(({ marksGaps }) => marksGaps));
  const featureNames = features.map(({ name }) => name);
  const names = distinct(terms.map((term) => termName(term, featureNames, axes)));
  const ranges = columnRanges(plan, options.ranges);
  return { degree, basis, curved, filled, ranges, terms, names, density: stored / terms.length };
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
