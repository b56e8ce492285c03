import {
  type FitResult,
  type ModelOptions,
  type Progress,
  predict,
  predictionColumns,
  serializeModel,
  type Tuning,
  tuneModel,
} from "@shrinkfit/model";
import { readTable, type Table } from "@shrinkfit/tables";
import { writeCsv } from "@shrinkfit/tables/write";
import { expose } from "comlink";
import type { Source } from "./request.js";
import { type FitView, type ModelView, type TableView, viewFit, viewModel, viewTable } from "./views.js";

export type OnProgress = (progress: Progress) => void;

const PROGRESS_MILLISECONDS = 60;
const ROWS_PER_PART = 10_000;

let table: Table;
let tuning: Tuning;

function throttled(report: OnProgress): OnProgress {
  let due = 0;
  return (progress) => {
    if (performance.now() < due) return;
    due = performance.now() + PROGRESS_MILLISECONDS;
    report(progress);
  };
}

function resultAt(lambda: number | undefined): FitResult {
  return lambda === undefined ? tuning.result : tuning.at(lambda);
}

// An absent λ stands for the one that cross-validation chose.
const api = {
  async read({ file, reading }: Source, onProgress: OnProgress): Promise<TableView> {
    const report = throttled(onProgress);
    table = await readTable(file, {
      ...reading,
      onProgress: ({ done }) => report({ stage: "reading", done, total: file.size }),
    });
    return viewTable(table);
  },

  async fit(options: ModelOptions, onProgress: OnProgress): Promise<FitView> {
    const start = performance.now();
    tuning = await tuneModel(table, { ...options, details: true, onProgress: throttled(onProgress) });
    return viewFit(tuning.result, performance.now() - start);
  },

  view(lambda: number): ModelView {
    return viewModel(resultAt(lambda));
  },

  model(lambda?: number): Blob {
    return new Blob([serializeModel(resultAt(lambda).model)], { type: "application/json" });
  },

  predictions(lambda?: number): Blob {
    const { model } = resultAt(lambda);
    const columns = predictionColumns(model, predict(model, table));
    const parts = [writeCsv([columns.map(([name]) => name)])];
    for (let first = 0; first < table.rows; first += ROWS_PER_PART) {
      const length = Math.min(ROWS_PER_PART, table.rows - first);
      parts.push(writeCsv(Array.from({ length }, (_, i) => columns.map(([, values]) => values[first + i]))));
    }
    return new Blob(parts, { type: "text/csv" });
  },

  async report(lambda?: number): Promise<Blob> {
    const { renderReport } = await import("@shrinkfit/plots/report");
    const html = renderReport(resultAt(lambda), { title: table.source, rowNumbers: table.rowNumbers });
    return new Blob([html], { type: "text/html" });
  },
};

export type WorkbenchApi = typeof api;

expose(api);
