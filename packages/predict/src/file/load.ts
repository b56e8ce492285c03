import { failure } from "@shrinkfit/core";
import { inconsistency } from "./consistency.js";
import type { Model } from "./model.js";
import { VERSION_1, VERSION_2 } from "./schema.js";
import { migrate, type Version1 } from "./version-1.js";

function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw failure("not-a-model", `${name} is not a Shrinkfit model: it is not JSON, or is cut short`);
  }
}

/**
 * Checks a model file, given as its text or its parsed JSON, and brings an older one up to the present version.
 *
 * @param name What errors call it.
 * @example
 * const model = parseModel(await (await fetch("model.json")).text(), "model.json");
 */
export function parseModel(source: string | object, name = "the file"): Model {
  const json = (typeof source === "string" ? parseJson(source, name) : source) as Model | Version1 | undefined;
  const version: unknown = json?.version;
  if (json?.format !== "shrinkfit-model" || typeof version !== "number") {
    throw failure(
      "not-a-model",
      `${name} is not a Shrinkfit model: it lacks "format": "shrinkfit-model" and a version`,
    );
  }
  if (version > 2) {
    const newer = `${name} is a model of version ${version}, but this Shrinkfit reads up to version 2; upgrade it`;
    throw failure("newer-model", newer);
  }
  const refuse = (problem: string): never => {
    throw failure("damaged-model", `${name} is a damaged model: ${problem}`);
  };
  const fault = version === 1 ? VERSION_1(json) : version === 2 ? VERSION_2(json) : ".version: expected 1 or 2";
  if (fault) refuse(`at ${fault.slice(1)}`);
  const model = json.version === 1 ? migrate(json, refuse) : json;
  const problem = inconsistency(model);
  return problem ? refuse(problem) : model;
}
