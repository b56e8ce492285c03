import { CALENDAR } from "./calendar.js";
import { CATEGORY } from "./category.js";
import { CURVE } from "./curve.js";
import type { ColumnKind, ColumnState } from "./kind.js";
import { NUMBER } from "./number.js";
import { PAIR } from "./pair.js";
import { SHAPE } from "./shape.js";
import { TEXT } from "./text.js";

/** Every way to turn columns into features. */
export const COLUMN_KINDS: readonly ColumnKind[] = [NUMBER, CATEGORY, CALENDAR, TEXT, CURVE, PAIR, SHAPE];

export function kindOf({ kind }: Pick<ColumnState, "kind">): ColumnKind {
  return COLUMN_KINDS.find(({ name }) => name === kind) as ColumnKind;
}
