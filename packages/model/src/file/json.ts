import type { Model } from "@shrinkfit/predict";
import { parseModel, readingOf } from "@shrinkfit/predict/internal";
import type { CellOptions } from "@shrinkfit/tables";

/** The model file's text, with a line for each field, column and term, so that two models can be compared by line. */
export function serializeModel(model: Model): string {
  // Checking first means that no file is written which could not be read again.
  const fields = Object.entries(parseModel(model, "the object to save")).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const long = Array.isArray(value) && (typeof value[0] === "object" || (key === "notes" && value.length > 0));
    const text = long
      ? `[\n    ${value.map((item) => JSON.stringify(item)).join(",\n    ")}\n  ]`
      : JSON.stringify(value);
    return [`  ${JSON.stringify(key)}: ${text}`];
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}

/** The columns that a prediction reads. A survival model reads its strata only for the chances `at` given times. */
export function neededColumns(model: Model, { at }: { at?: readonly number[] } = {}): string[] {
  const roles = [model.offset, model.exposure, at && model.strata].flatMap((name) => name ?? []);
  return [...new Set(model.columns.map(({ name }) => name).concat(roles))];
}

/** The options with which `readTable` reads a new file as the model's training file was read. */
export function readOptions(model: Model): CellOptions {
  const { target, targets = [target], weights, event, start, strata } = model;
  const names = [...targets, weights, event, start, strata].flatMap((name) => name ?? []).concat(neededColumns(model));
  const reading = readingOf(model);
  return { readings: new Map(names.map((name) => [name, reading(name)])), na: model.na };
}
