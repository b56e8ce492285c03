import { type CellOptions, quote, type Reading } from "@shrinkfit/tables";
import * as v from "valibot";
import { hasClasses } from "../data/target.js";
import { axesOf, unseenSlot } from "../features/encode.js";
import { listFeatures } from "../features/features.js";
import type { Model } from "../types/model.js";
import { modelSchema } from "./schema.js";

/** The model file's text, with a line for each field, column and term, so that two models can be compared by line. */
export function serializeModel(model: Model): string {
  // Checking first means that no file is written which could not be read again.
  const fields = Object.entries(checkModel(model, "the object to save")).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const long = Array.isArray(value) && (typeof value[0] === "object" || (key === "notes" && value.length > 0));
    const text = long
      ? `[\n    ${value.map((item) => JSON.stringify(item)).join(",\n    ")}\n  ]`
      : JSON.stringify(value);
    return [`  "${key}": ${text}`];
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}

/** What is wrong between the fields of a model whose every field has the right shape. */
function inconsistency(model: Model): string | undefined {
  const { family, labels, columns, intercepts, terms } = model;
  if (hasClasses(family) !== Boolean(labels) || (family === "binomial" && labels?.length !== 2)) {
    return `its labels do not suit the ${family} family`;
  }
  if (family === "huber" && !model.huberDelta) return "it has no huberDelta";
  const equations = family === "multinomial" ? labels?.length : 1;
  if (intercepts.length !== equations) return `it has ${intercepts.length} intercepts, and needs ${equations}`;
  const category = columns.find((column) => column.type === "category" && column.shares.length !== unseenSlot(column));
  if (category) return `the shares of ${quote(category.name)} do not match its levels`;
  const axes = axesOf({ columns, features: listFeatures(columns) });
  const term = terms.find(
    ({ factors, coefficients }) =>
      coefficients.length !== equations || factors.some(([j, degree]) => j >= axes.length || (degree > 1 && !axes[j])),
  );
  return term && `the term ${quote(term.name)} does not match the columns and intercepts`;
}

function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (cause) {
    throw new Error(`${name} is not a Shrinkfit model: it is not JSON, or is cut short`, { cause });
  }
}

function checkModel(json: unknown, name: string): Model {
  if (!v.is(v.object({ format: modelSchema.entries.format, version: v.number() }), json)) {
    throw new Error(`${name} is not a Shrinkfit model: it lacks "format": "shrinkfit-model" and a version`);
  }
  if (json.version > 1) {
    throw new Error(
      `${name} is a model of version ${json.version}, but this Shrinkfit reads up to version 1; upgrade it`,
    );
  }
  const parsed = v.safeParse(modelSchema, json, { abortEarly: true });
  if (!parsed.success) {
    throw new Error(`${name} is a damaged model: at ${v.getDotPath(parsed.issues[0])}: ${parsed.issues[0].message}`);
  }
  const problem = inconsistency(parsed.output);
  if (problem) throw new Error(`${name} is a damaged model: ${problem}`);
  return parsed.output;
}

/** Reads and checks a model file's text. `name` is what error messages call it. */
export function parseModel(text: string, name = "the file"): Model {
  return checkModel(parseJson(text, name), name);
}

/** The options with which `readTable` reads a new file as the model's training file was read. */
export function readOptions(model: Model): CellOptions {
  const numeric = [model.target, model.weights, model.offset, ...model.columns.map(({ name }) => name)];
  const plain = numeric.flatMap((name): [string, Reading][] =>
    name === undefined ? [] : [[name, { type: "number" }]],
  );
  return { readings: new Map([...plain, ...model.readings]), na: model.na };
}
