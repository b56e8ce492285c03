import { type Message, type Notice, note, warning } from "@shrinkfit/core";
import type { ColumnUse, FitResult, FittedCurve, Model, Validation } from "@shrinkfit/model";
import {
  type HeldOut,
  heldOut,
  importantTerms,
  type PathLines,
  pathLines,
  type Ranking,
} from "@shrinkfit/plots/digest";
import { droppedTable, equationTable, summaryTiles, type TextTable, type Tile } from "@shrinkfit/plots/panels";
import { type Column, type Table, writeDate } from "@shrinkfit/tables";
import { matches } from "../search.js";

// What the worker sends to the page. With thousands of features, a whole result would take frames to copy.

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
  if (column.type === "unreadable") return { name, type: column.type, glimpse: [column.problem] };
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

export function viewTable({ rows, columns, notes, format }: Table): TableView {
  const notices = notes.map((text) => note("reading", text));
  return { rows, columns: columns.map(viewColumn), notices, target: format === "libsvm" ? "label" : undefined };
}

/** How a fit is looked at. */
export interface Look {
  /** In place of the λ that was chosen. */
  lambda?: number;
  /** Only the features whose names hold this are listed. */
  search?: string;
}

/** The model at one λ. */
export interface ModelView {
  look: Look;
  model: Model;
  lambda: number;
  kept: number;
  /** Held-out scores by name, which do not depend on the loss that was fitted. */
  scores: Record<string, number>;
  tiles: Tile[];
  /** The features that are in the model, and those that are out. */
  features: TextTable[];
  importance: Ranking;
  heldOut: HeldOut;
  curve?: FittedCurve;
  notices: readonly Notice[];
}

const MOST_ROWS = 60;

function featureTables(result: FitResult, search?: string): TextTable[] {
  const most = search === undefined ? MOST_ROWS : Infinity;
  const tables = [equationTable(result, most), droppedTable(result, most)].filter((table) => table !== undefined);
  if (search === undefined) return tables;
  return tables.map((table) => {
    const found = table.rows.filter(([name]) => matches(String(name), search));
    const count =
      found.length > MOST_ROWS
        ? `The first ${MOST_ROWS} of ${found.length} that match.`
        : `${found.length || "None"} found.`;
    return { ...table, caption: `${table.caption} ${count}`, rows: found.slice(0, MOST_ROWS) };
  });
}

export function viewModel(result: FitResult, look: Look): ModelView {
  const { model, lambda, nonZeros, notes, warnings } = result;
  const notices = result.notices ?? [
    ...notes.map((text) => note("fit", text)),
    ...warnings.map((text) => warning("fit", text)),
  ];
  return {
    look,
    model,
    lambda,
    kept: nonZeros,
    scores: result.heldOut ?? {},
    tiles: summaryTiles(result),
    features: featureTables(result, look.search),
    importance: importantTerms(result.terms),
    heldOut: heldOut(result),
    curve: result.details?.curve,
    notices,
  };
}

/** What holds at every λ. */
export interface FitView extends Pick<FitResult, "target" | "labels" | "columns"> {
  path?: PathLines;
  validation?: Validation;
  /** Equal for fits that held out the same rows in the same folds. */
  folds?: string;
  chosen: ModelView;
  milliseconds: number;
}

function foldsKey({ outOfFold, validation }: FitResult): string | undefined {
  if (!outOfFold) return undefined;
  const hash = (values: Int32Array): number => values.reduce((sum, value) => (Math.imul(sum, 31) + value) | 0, 0);
  return [validation?.description, hash(outOfFold.rows)].join();
}

export function viewFit(result: FitResult, milliseconds: number): FitView {
  const { target, labels, columns, validation } = result;
  const [path, folds] = [pathLines(result), foldsKey(result)];
  return { target, labels, columns, validation, path, folds, chosen: viewModel(result, {}), milliseconds };
}
