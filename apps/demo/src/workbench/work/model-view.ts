import type { Notice } from "@shrinkfit/core";
import type { FitResult, FittedCurve, Model, ModelOptions, Shape } from "@shrinkfit/model";
import { measureName, type ShapeScale, shapeScale } from "@shrinkfit/plots";
import { type ColumnRanking, type HeldOut, heldOut, importantColumns, shapedColumns } from "@shrinkfit/plots/digest";
import { scaleSentence } from "@shrinkfit/plots/internal";
import {
  droppedTable,
  equationTable,
  inferenceTable,
  powersTable,
  summaryTiles,
  type TextTable,
  type Tile,
} from "@shrinkfit/plots/panels";
import { matches } from "../search.js";

/** How a fit is looked at. None of this calls for tuning again. */
export interface Look {
  /** In place of the λ that was chosen. */
  lambda?: number;
  cutoff?: ModelOptions["cutoff"];
  /** Only the features whose names hold this are shown. */
  search?: string;
}

/** The model at one λ. */
export interface ModelView {
  look: Look;
  model: Model;
  kept: number;
  /** What the equation gives, in a sentence. */
  scale: string;
  tiles: Tile[];
  /** Held-out scores by name, which do not depend on the loss that was fitted. */
  scores: Record<string, number>;
  /** Its key is equal for fits that held out the same rows in the same folds. */
  folds?: { key: string; count: number };
  /** The terms that are in the model and those that are out, unless it is read by its shapes. */
  features: TextTable[];
  intervals?: TextTable;
  shapes?: { shown: Shape[]; found: number; scale: ShapeScale };
  importance: ColumnRanking;
  /** What `ratioFigure` draws, if the coefficients are ratios. */
  ratios?: Pick<FitResult, "about" | "effects" | "inference">;
  heldOut: HeldOut;
  curve?: FittedCurve;
  notices: readonly Notice[];
}

const MOST_ROWS = 60;
const MOST_SHAPES = 12;
const COMPARED = ["rmse", "mae", "r2", "auc", "brier", "accuracy", "concordance"];

function hash(values: Int32Array): number {
  return values.reduce((sum, value) => (Math.imul(sum, 31) + value) | 0, 0);
}

export function viewScores(result: FitResult): Pick<ModelView, "scores" | "folds"> {
  const { heldOut = {}, heldOutByTarget = [], outOfFold } = result;
  const { rows, folds } = outOfFold ?? {};
  return {
    scores: Object.fromEntries([
      ...COMPARED.filter((measure) => measure in heldOut).map((measure) => [measureName(measure), heldOut[measure]]),
      ...heldOutByTarget.map(([target, { rmse }]) => [`RMSE of ${target}`, rmse]),
    ]),
    folds: rows && folds && { key: `${hash(rows)} ${hash(folds)}`, count: new Set(folds).size },
  };
}

/** The first rows of a table or, after a search, the first that match of all its rows. */
function searched(make: typeof droppedTable, result: FitResult, search?: string): TextTable | undefined {
  const table = make(result, search === undefined ? MOST_ROWS : Infinity);
  if (!table || search === undefined) return table;
  const found = table.rows.filter(([name]) => matches(String(name), search));
  const cut = found.length > MOST_ROWS ? `, of which ${MOST_ROWS} are listed` : "";
  return {
    ...table,
    caption: `${found.length || "None"} found${cut}. ${table.caption}`,
    rows: found.slice(0, MOST_ROWS),
  };
}

function viewShapes(result: FitResult, search?: string): ModelView["shapes"] {
  const shapesOf = (most?: number): Shape[] => shapedColumns(result, most).flatMap(({ shapes }) => shapes);
  const found = shapesOf().filter(({ name }) => matches(name, search ?? ""));
  const shown = search === undefined ? shapesOf(MOST_SHAPES) : found.slice(0, MOST_SHAPES);
  return { shown, found: found.length, scale: shapeScale(result) };
}

export function viewModel(result: FitResult, look: Look): ModelView {
  const { model, nonZeros, notices, shapes, about, effects, inference } = result;
  const tables = shapes ? [] : [equationTable, droppedTable, powersTable];
  return {
    look,
    model,
    kept: nonZeros,
    scale: scaleSentence(result),
    tiles: summaryTiles(result),
    ...viewScores(result),
    features: tables.flatMap((make) => searched(make, result, look.search) ?? []),
    intervals: searched(inferenceTable, result, look.search),
    shapes: shapes && viewShapes(result, look.search),
    importance: importantColumns(result),
    ratios: about.ratio && !shapes ? { about, effects, inference } : undefined,
    heldOut: heldOut(result),
    curve: result.details?.curve,
    notices,
  };
}
