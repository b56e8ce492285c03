import type { ColumnUse, FitResult, FittedCurve, Validation } from "@shrinkfit/model";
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

// What the worker sends to the page. With thousands of features, a whole result would take frames to copy.

export interface ColumnView {
  name: string;
  type: ColumnUse["type"] | "unreadable";
  /** Its first few values, or why it has none. */
  glimpse: string;
}

export interface TableView {
  rows: number;
  columns: ColumnView[];
  notes: readonly string[];
  /** Only LIBSVM says which column is the target. */
  target?: string;
}

const GLIMPSED_ROWS = 3;

function viewColumn(column: Column): ColumnView {
  const { name } = column;
  if (column.type === "unreadable") return { name, type: column.type, glimpse: column.problem };
  if (column.type === "sparse") return { name, type: "number", glimpse: "mostly zeros" };
  if (column.type === "text") {
    return { name, type: "category", glimpse: column.levels.slice(0, GLIMPSED_ROWS).join(", ") };
  }
  const values = Array.from(column.values.subarray(0, GLIMPSED_ROWS));
  const write = column.type === "date" ? writeDate : String;
  return {
    name,
    type: column.type,
    glimpse: values.map((value) => (Number.isNaN(value) ? "–" : write(value))).join(", "),
  };
}

export function viewTable({ rows, columns, notes, format }: Table): TableView {
  return { rows, columns: columns.map(viewColumn), notes, target: format === "libsvm" ? "label" : undefined };
}

/** The model at one λ. */
export interface ModelView {
  tiles: Tile[];
  coefficients: TextTable;
  dropped?: TextTable;
  importance: Ranking;
  heldOut: HeldOut;
  curve?: FittedCurve;
}

const MOST_ROWS = 60;

export function viewModel(result: FitResult): ModelView {
  return {
    tiles: summaryTiles(result),
    coefficients: equationTable(result, MOST_ROWS),
    dropped: droppedTable(result, MOST_ROWS),
    importance: importantTerms(result.terms),
    heldOut: heldOut(result),
    curve: result.details?.curve,
  };
}

/** What holds at every λ. */
export interface FitView extends Pick<FitResult, "target" | "labels" | "lambda" | "columns" | "notes" | "warnings"> {
  path?: PathLines;
  validation?: Validation;
  chosen: ModelView;
  milliseconds: number;
}

export function viewFit(result: FitResult, milliseconds: number): FitView {
  const { target, labels, lambda, columns, notes, warnings, validation } = result;
  const path = pathLines(result);
  return {
    target,
    labels,
    lambda,
    columns,
    notes,
    warnings,
    validation,
    path,
    chosen: viewModel(result),
    milliseconds,
  };
}
