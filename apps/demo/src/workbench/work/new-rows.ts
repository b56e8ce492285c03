import type { Notice } from "@shrinkfit/core";
import { type Model, type PredictOptions, predict, predictionColumns, readOptions } from "@shrinkfit/model";
import type { TextTable } from "@shrinkfit/plots/panels";
import { type ReadOptions, readTable } from "@shrinkfit/tables";
import { csvFile, type NamedColumn, rowsOf } from "./csv.js";

const PREVIEW_ROWS = 8;
const PREVIEW_COLUMNS = 12;

export interface NewRows {
  rows: number;
  /** The file's own columns as they were written, and then the predictions. */
  csv: Blob;
  preview: Pick<TextTable, "head" | "rows">;
  notices: Notice[];
}

export async function predictFile(
  model: Model,
  file: File,
  given: ReadOptions,
  options: PredictOptions,
): Promise<NewRows> {
  const reading = { ...readOptions(model), ...given };
  // Only a first reading tells which columns there are to keep.
  const { columns } = await readTable(file, reading);
  const verbatim = columns.filter(({ type }) => type !== "sparse").map(({ name }) => name);
  const table = await readTable(file, { ...reading, verbatim });
  const predictions = predict(model, table, options);
  const results = predictionColumns(model, predictions, { link: options.reasons !== undefined });
  const taken = new Set(results.map(([name]) => name));
  const own = verbatim.map(
    (name, k): NamedColumn => [taken.has(name) ? `${name} (input)` : name, table.verbatim?.[k] ?? []],
  );
  const shown = [...own.slice(0, 1), ...results, ...own.slice(1, PREVIEW_COLUMNS)];
  return {
    rows: table.rows,
    csv: csvFile([...own, ...results]),
    preview: { head: shown.map(([name]) => name), rows: rowsOf(shown, 0, PREVIEW_ROWS) },
    notices: [...(table.notices ?? []), ...predictions.notices],
  };
}
