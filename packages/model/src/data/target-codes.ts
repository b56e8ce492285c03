import { failure, type Notice, text, warning } from "@shrinkfit/core";
import { type ColumnStatistics, describeEnds, findWild, isCode, rowsIn } from "@shrinkfit/transforms/internal";

/**
 * Refuses a target that holds a code for "missing", which no indicator can make up for. A robust family is meant for
 * outliers, so one such row only warns.
 */
export function checkTargetCodes(
  { name: column, numbers, missing }: ColumnStatistics,
  rows: number,
  robust: boolean,
): Notice[] {
  const wild = numbers?.ends && findWild(numbers.ends, rows - missing);
  const codes = wild ? [...wild.low, ...wild.high].filter(isCode) : [];
  if (codes.length === 0) return [];
  const found = text`target ${{ column }} holds ${describeEnds(codes)}, far from its other values (${wild?.range.join(" to ") ?? ""})`;
  const remedy = text`If that means "missing", list it with ${{ option: "na" }}; if it is real, name the column in ${{ option: "keep" }}`;
  if (robust && rowsIn(codes) === 1) return [warning("code-in-target", text`The ${found}. ${remedy}.`)];
  throw failure("code-in-target", text`the ${found}. ${remedy}`);
}
