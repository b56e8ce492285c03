import type { Message, Notice } from "@shrinkfit/core";
import type { ColumnUse } from "@shrinkfit/model";
import type { Column, Table } from "@shrinkfit/tables";
import { writeDate } from "@shrinkfit/tables/internal";

export interface ColumnView {
  name: string;
  type: ColumnUse["type"] | "unreadable";
  /** Its first few values, or why it has none. */
  glimpse: Message;
  /** Its cell in the first row, unless that is missing. */
  first?: number | string;
  /** Its labels, if there are few. */
  levels?: readonly string[];
}

export interface TableView {
  rows: number;
  columns: ColumnView[];
  notices: readonly Notice[];
  /** Only LIBSVM says which column is the target. */
  target?: string;
}

const GLIMPSED_ROWS = 3;
const FEW_LEVELS = 10;

function viewColumn(column: Column): ColumnView {
  const { name } = column;
  if (column.type === "unreadable") return { name, type: column.type, glimpse: column.cause ?? [column.problem] };
  if (column.type === "sparse") return { name, type: "number", glimpse: ["mostly zeros"] };
  if (column.type === "text") {
    const levels = column.levels.length <= FEW_LEVELS ? column.levels : undefined;
    return {
      name,
      type: "category",
      glimpse: [column.levels.slice(0, GLIMPSED_ROWS).join(", ")],
      levels,
      first: column.levels[column.codes[0]],
    };
  }
  const values = Array.from(column.values.subarray(0, GLIMPSED_ROWS));
  const write = column.type === "date" ? writeDate : String;
  return {
    name,
    type: column.type,
    first: Number.isNaN(values[0]) ? undefined : column.type === "date" ? writeDate(values[0]) : values[0],
    glimpse: [values.map((value) => (Number.isNaN(value) ? "–" : write(value))).join(", ")],
  };
}

export function viewTable({ rows, columns, notices = [], format }: Table): TableView {
  return { rows, columns: columns.map(viewColumn), notices, target: format === "libsvm" ? "label" : undefined };
}
