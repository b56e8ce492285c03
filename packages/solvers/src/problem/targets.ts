import { failure, show } from "@shrinkfit/core";
import { asMatrix, checkFinite, denseMatrix, type MatrixInput, toDense } from "@shrinkfit/linalg/internal";
import type { FamilyInput } from "../families/family.js";
import type { FamilyDescription } from "../families/kind.js";
import { describeFamily, hasClasses } from "../families/resolve.js";
import { NO_START, SURVIVAL_COLUMNS, survivalColumns } from "../families/risk-sets.js";
import type { Label, SurvivalTarget, Target } from "../options.js";
import { codeLabels } from "./labels.js";
import { checkFiniteRows, checkVector } from "./vectors.js";

/** A target as numbers. */
export interface CodedTarget {
  /** Column-major: one column, one for each of several targets, or those of `survivalColumns`. A class is its place among the labels. */
  y: Float64Array;
  labels?: Label[];
  /** How many classes or targets there are. */
  classes?: number;
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isSurvival = (target: Target): target is SurvivalTarget => isObject(target) && "time" in target;
const isMatrix = (target: Target): target is MatrixInput =>
  isObject(target) && ("columns" in target || isObject(Reflect.get(target, 0)));

/** How many rows a target has, in any of its forms. */
export function targetRows(target: Target): number {
  if (isSurvival(target)) return target.time?.length;
  return isObject(target) && "rows" in target ? target.rows : (target as ArrayLike<unknown>)?.length;
}

/** Whether y holds shares where labels are usual: numbers, not all whole, that are not simply two codes outside the domain. */
export function holdsShares(values: ArrayLike<Label>, { target: { domain } }: FamilyDescription): boolean {
  const isFraction = (value: Label): boolean => Number.isFinite(value) && !Number.isInteger(value);
  if (!domain || !Array.prototype.some.call(values, isFraction)) return false;
  const distinct = [...new Set(Array.from(values))];
  return distinct.length > 2 || distinct.every((value) => domain.includes(value as number));
}

function codeSurvival({ time, event, start, strata, ...rest }: SurvivalTarget, rows: number): Float64Array {
  const [unknown] = Object.keys(rest);
  if (unknown)
    throw failure("bad-target", `y has ${show(unknown)}, but takes only time, event, start and strata`, TypeError);
  const y = new Float64Array(SURVIVAL_COLUMNS * rows);
  const columns = survivalColumns(y);
  const check = (
    name: keyof SurvivalTarget,
    values: ArrayLike<number>,
    description: string,
    test: (value: number, row: number) => boolean,
  ): void => columns[name].set(checkVector(values, { name, per: "row", length: rows, description, test }));
  check("time", time, "finite and not negative", (value) => value >= 0 && value < Infinity);
  const flags =
    event &&
    Array.from<number | boolean, number>(event, (value) => (typeof value === "boolean" ? Number(value) : value));
  check("event", flags, "0 or 1, or false or true", (value) => value === 0 || value === 1);
  if (start) check("start", start, "before its row's time", (value, row) => value < columns.time[row]);
  else columns.start.fill(NO_START);
  if (strata) {
    const given = Array.from(strata);
    const known = given.filter((label) => label !== null && label !== undefined && !Number.isNaN(label));
    const places = new Map([...new Set(known)].sort((a, b) => (a < b ? -1 : 1)).map((label, place) => [label, place]));
    check(
      "strata",
      given.map((label) => places.get(label) ?? Number.NaN),
      "a label",
      Number.isFinite,
    );
  }
  return y;
}

/** Checks that y has the form that the family takes, and turns it into numbers. */
export function codeTarget(target: Target, rows: number, input: FamilyInput | undefined): CodedTarget {
  const family = describeFamily(input);
  const { type, several } = family.target;
  if ((type === "survival") !== isSurvival(target)) {
    const cause = type === "survival" ? "needs y as { time, event }" : "does not take y as { time, event }; use cox()";
    throw failure("bad-target", `the ${family.name} family ${cause}`, TypeError);
  }
  const found = targetRows(target);
  if (found !== rows) throw failure("bad-target", `x has ${rows} rows, but y has ${found ?? "no"} values`, RangeError);
  if (isSurvival(target)) return { y: codeSurvival(target, rows) };
  if (isMatrix(target)) {
    if (type !== "number" || !several)
      throw failure(
        "bad-target",
        `the ${family.name} family takes one target, but the rows of y hold several`,
        TypeError,
      );
    const matrix = toDense(asMatrix(target, "y"));
    checkFinite(matrix, "y");
    return { y: matrix.values, classes: matrix.columns };
  }
  const values = target as ArrayLike<Label>;
  if (!hasClasses(input) || holdsShares(values, family))
    return { y: checkFiniteRows("y", values as ArrayLike<number>, rows) };
  const coded = codeLabels(values, family);
  return { ...coded, classes: coded.labels.length };
}

/** The reverse: numbers laid out as a `Response` holds them, in the form that `fit` takes. */
export function asTarget(y: Float64Array, rows: number, family: FamilyDescription): Target {
  if (family.target.type === "survival") return survivalColumns(y);
  return y.length > rows ? denseMatrix({ rows, columns: y.length / rows, values: y }) : y;
}
