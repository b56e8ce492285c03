import { type FitResult, predict, predictionColumns } from "@shrinkfit/model";
import type { Table } from "@shrinkfit/tables";
import { csvFile, type NamedColumn } from "./csv.js";

/** What each row was predicted while it was held out. A row that never was has empty cells. */
function heldOutColumns({ outOfFold, model }: FitResult, rows: number): NamedColumn[] {
  if (!outOfFold) return [];
  const count = outOfFold.rows.length;
  const outputs = outOfFold.predicted.length / count;
  // Of two classes, only the second has a probability of its own.
  const names = model.labels?.slice(-outputs).map((label) => `probability=${label}`) ??
    model.targets?.map((target) => `prediction=${target}`) ?? ["prediction"];
  return names.map((name, c) => {
    const cells = new Float64Array(rows).fill(Number.NaN);
    for (const [i, row] of outOfFold.rows.entries()) cells[row] = outOfFold.predicted[c * count + i];
    return [`held-out ${name}`, cells];
  });
}

function observedColumns({ model }: FitResult, table: Table): NamedColumn[] {
  const targets = model.targets ?? [model.target];
  return table.columns
    .filter(({ name }) => targets.includes(name))
    .flatMap((column): NamedColumn[] => {
      const name = `observed ${column.name}`;
      if (column.type === "text") return [[name, Array.from(column.codes, (code) => column.levels[code] ?? "")]];
      return column.type === "number" ? [[name, column.values]] : [];
    });
}

/** Each row of the training file by its number, with what it was predicted when held out and when trained on. */
export function trainingRows(result: FitResult, table: Table): Blob {
  const fitted = predictionColumns(result.model, predict(result.model, table));
  return csvFile([
    ["row", table.rowNumbers ?? Array.from({ length: table.rows }, (_, i) => i + 1)],
    ...observedColumns(result, table),
    ...heldOutColumns(result, table.rows),
    ...fitted.map(([name, cells]): NamedColumn => [`training ${name}`, cells]),
  ]);
}
