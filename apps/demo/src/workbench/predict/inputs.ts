import type { Model, ModelColumn, PredictOptions } from "@shrinkfit/predict";
import type { TableView } from "../work/table-view.js";

/** A field of the form for one row. */
export interface RowInput {
  name: string;
  /** What the field holds until it is typed in. */
  usual: string;
  /** The labels that the model knows. */
  levels?: readonly string[];
}

const DAY = 86_400_000;

function inputFor(column: ModelColumn, { readings }: Model, first?: number | string): RowInput {
  const { name } = column;
  if (column.type === "text") return { name, usual: String(first ?? "") };
  if (column.type === "category") {
    const { levels } = column;
    return { name, usual: levels.find((level) => level === String(first)) ?? levels[0] ?? "", levels };
  }
  if (column.type === "date") {
    return { name, usual: String(first ?? new Date(column.fill * DAY).toISOString().slice(0, 10)) };
  }
  // A typed cell is read as the training file's were.
  const reading = readings.find(([of]) => of === name)?.[1];
  const mark = (reading && "decimal" in reading && reading.decimal) || ".";
  const average = Math.abs(column.fill) >= 1000 ? Math.round(column.fill) : Number(column.fill.toPrecision(4));
  return { name, usual: String(typeof first === "number" ? first : average).replace(".", mark) };
}

/** A field for each cell that a prediction reads. It starts as in the table's first row, or else at the average. */
export function rowInputs(model: Model, { at }: PredictOptions, table?: TableView): RowInput[] {
  const firsts = new Map(table?.columns.map(({ name, first }) => [name, first]));
  const strata = (model.baseline ?? []).flatMap(({ stratum }) => stratum ?? []);
  const roles = [
    { name: model.exposure, usual: "1" },
    { name: model.offset, usual: "0" },
    { name: at && model.strata, usual: strata[0], levels: strata },
  ].filter((role) => role.name !== undefined) as RowInput[];
  const features = model.columns.filter(({ name }) => roles.every((role) => role.name !== name));
  return [...features.map((column) => inputFor(column, model, firsts.get(column.name))), ...roles];
}
