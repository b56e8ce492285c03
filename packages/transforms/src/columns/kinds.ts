import { CATEGORY } from "./category.js";
import type { ColumnKind, ColumnState } from "./kind.js";
import { NUMBER } from "./number.js";

/** Every way to turn columns into features. */
export const COLUMN_KINDS: readonly ColumnKind[] = [NUMBER, CATEGORY];

export function kindOf({ kind }: Pick<ColumnState, "kind">): ColumnKind {
  return COLUMN_KINDS.find(({ name }) => name === kind) as ColumnKind;
}
