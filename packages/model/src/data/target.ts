import { failure, list, type Notice, note, quote, text } from "@shrinkfit/core";
import { Moments } from "@shrinkfit/linalg/internal";
import { familyKind, holdsShares } from "@shrinkfit/solvers/internal";
import type { FamilyName, ModelOptions } from "../types/options.js";
import { checkClasses, classCodes, labelsOf } from "./classes.js";
import { familyAdvice, guessFamily } from "./guess-family.js";
import type { Roles } from "./roles.js";
import { cellAt, numbersIn, type Sample } from "./sample.js";
import { type ColumnStatistics, checkSize, type TableStatistics } from "./statistics.js";
import { encodeSurvival, planSurvival, type SurvivalPlan } from "./survival.js";

/** How the target's columns become the solver's y. */
export interface TargetPlan {
  /** The target's column, or the first of several. */
  name: string;
  family: FamilyName;
  labels?: string[];
  /** The two labels have changed places, so that the first in their own order is the positive one. */
  swapped?: boolean;
  log: boolean;
  /** Each of several targets is divided by its scale, so that its units do not matter. */
  several?: { name: string; scale: number }[];
  survival?: SurvivalPlan;
}

function requireNumbers(column: ColumnStatistics, family: FamilyName): void {
  if (column.type !== "category") return;
  const some = list((labelsOf(column) ?? []).map(quote), 3);
  throw failure(
    "bad-target",
    text`a ${family} fit needs numbers, but the target ${{ column: column.name }} has labels: ${some}`,
  );
}

function planSeveral(
  { columns, moments }: NonNullable<TableStatistics["several"]>,
  family: FamilyName,
): TargetPlan["several"] {
  const { type, several } = familyKind(family).target;
  if (type !== "number" || !several) {
    throw failure(
      "conflicting-options",
      text`a ${family} fit takes one ${{ option: "target" }}, but ${columns.length} were given`,
    );
  }
  for (const column of columns) {
    requireNumbers(column, family);
    checkSize(column);
  }
  return columns.map(({ name }, k) => ({ name, scale: Math.sqrt(Moments.from(moments).covariance(k, k)) || 1 }));
}

/** Whether a target that could hold classes holds shares. Those with too many values to keep are known by their range. */
function hasShares({ type, numbers }: ColumnStatistics, family: FamilyName): boolean {
  const kind = familyKind(family);
  if (!numbers || type === "date") return false;
  return numbers.distinct ? holdsShares(numbers.distinct, kind) : Boolean(kind.target.domain) && !numbers.whole;
}

/** The family and the classes, with the reason for a family that was not given. */
export function planTarget(
  statistics: TableStatistics,
  roles: Roles,
  options: ModelOptions,
): { target: TargetPlan; reason?: string; notices: Notice[] } {
  const { target: column, several } = statistics;
  const { name } = column;
  const log = options.logTarget ?? false;
  const [family, reason] = options.family ? [options.family] : guessFamily(statistics, options);
  const { link, target } = familyKind(family);
  if (log && link !== "identity") {
    throw failure(
      "conflicting-options",
      text`${{ option: "logTarget" }} cannot go with the ${family} family, which has a ${link} link of its own`,
    );
  }
  const planned = { target: { name, family, log } as TargetPlan, reason, notices: [] as Notice[] };
  const labels = labelsOf(column);
  if (several) planned.target.several = planSeveral(several, family);
  else if (target.type === "class" && !(options.family && hasShares(column, family))) {
    planned.target.labels = checkClasses(name, family, labels);
    return planned;
  }
  requireNumbers(column, family);
  if (!log) checkSize(column);
  if (target.type === "survival") planned.target.survival = planSurvival(statistics.event, roles, options);
  const say = (code: string, said: string): number =>
    planned.notices.push(note(code, text`${{ column: name }} ${said}`));
  if (labels?.length === 1) say("constant-target", `is ${labels[0]} in every row, so there is nothing to learn.`);
  if (column.type === "date") say("date-target", "holds dates, which are predicted in days since 1970.");
  else if (!options.family && !log && !several && link === "identity") planned.notices.push(...familyAdvice(column));
  return planned;
}

/** A column of numbers, each of which the family must accept. */
function encodeNumbers(sample: Sample, name: string, { family, log }: TargetPlan): Float64Array {
  const y = numbersIn(sample, name);
  const domain = log
    ? { description: "above 0", includes: (value: number) => value > 0 }
    : familyKind(family).target.domain;
  const bad = domain ? y.findIndex((value) => !domain.includes(value)) : -1;
  if (bad < 0) return log ? y.map(Math.log) : y;
  const needer = log ? { option: "logTarget" } : `a ${family} fit`;
  const wanted = domain?.description.replace(/^at least (.*)/, "of $1 or more") ?? "";
  throw failure("bad-target", text`${cellAt(sample, bad, name)} is ${y[bad]}, but ${needer} needs a target ${wanted}`);
}

/** The target as the solver holds it: the position of a class, a number or its logarithm, or several columns. */
export function encodeTarget(sample: Sample, plan: TargetPlan): Float64Array {
  const { name, labels, several, survival } = plan;
  if (labels) return classCodes(sample, name, labels);
  if (survival) return encodeSurvival(sample, name, survival);
  if (!several) return encodeNumbers(sample, name, plan);
  const y = new Float64Array(several.length * sample.rows);
  for (const [k, { name: own, scale }] of several.entries()) {
    y.set(
      encodeNumbers(sample, own, plan).map((value) => value / scale),
      k * sample.rows,
    );
  }
  return y;
}
