import { failure } from "@shrinkfit/core";
import { inconsistency } from "./consistency.js";
import type { Model } from "./model.js";
import { VERSION_1, VERSION_2 } from "./schema.js";
import { count } from "./shape.js";
import { migrate, type Version1 } from "./version-1.js";

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

export function damaged(name: string, problem: string): Error {
  return failure("damaged-model", `${name} is a damaged model: ${problem}`);
}

/** Checks the fields of a model file that η depends on, and brings an older file up to the present version. */
export function readModel(source: string | object, name: string): Model {
  const json = (typeof source === "string" ? parseJson(source) : source) as Model | Version1 | undefined;
  const version = json?.version;
  if (json?.format !== "shrinkfit-model" || count(version)) {
    const problem = json ? 'lacks "format": "shrinkfit-model" and a version' : "is not JSON, or is cut short";
    throw failure("not-a-model", `${name} is not a Shrinkfit model: it ${problem}`);
  }
  if (json.version > 2) {
    const newer = `${name} is a model of version ${version}; upgrade Shrinkfit to read it`;
    throw failure("newer-model", newer);
  }
  const refuse = (problem: string): never => {
    throw damaged(name, problem);
  };
  const fault = (version === 1 ? VERSION_1 : VERSION_2)(json);
  if (fault) refuse(`at ${fault.slice(1)}`);
  const model = json.version === 1 ? migrate(json, refuse) : json;
  const problem = inconsistency(model);
  return problem ? refuse(problem) : model;
}
