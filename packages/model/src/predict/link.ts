import type { Model } from "@shrinkfit/predict";
import { chooseClass, respond, splitTargets } from "@shrinkfit/predict/internal";
import type { Family, FamilyName } from "@shrinkfit/solvers";
import { familyFromOptions, resolveFamily } from "@shrinkfit/solvers/internal";
import type { Sample } from "../data/sample.js";
import type { Surprises } from "./surprises.js";
import { tableScorer } from "./table.js";

/** The family that a model was fitted with. */
export function familyOf(model: Model): Family {
  const family = familyFromOptions(model.family as FamilyName, model);
  return resolveFamily(family, { classes: (model.labels ?? model.targets)?.length });
}

/** Views of the columns of a column-major array. */
export function columnsOf(values: Float64Array, count: number): Float64Array[] {
  const rows = values.length / count;
  return Array.from({ length: count }, (_, c) => values.subarray(c * rows, (c + 1) * rows));
}

/** A function from rows to η, which is column-major, rows × equations. */
export function linkFunction(
  model: Model,
  options: Parameters<typeof tableScorer>[1] = {},
  surprises?: Surprises,
): (sample: Sample) => Float64Array {
  const scorers = splitTargets(model).map((part, t) => tableScorer(part, options, t === 0 ? surprises : undefined));
  return (sample) => {
    const links = new Float64Array(sample.rows * model.intercepts.length);
    for (const [t, score] of scorers.entries()) {
      score(sample, ({ link }, row) => {
        for (let c = 0; c < link.length; c++) links[(t + c) * sample.rows + row] = link[c];
      });
    }
    return links;
  };
}

function eachRow(link: Float64Array, equations: number, take: (eta: Float64Array, row: number) => void): void {
  const rows = link.length / equations;
  const eta = new Float64Array(equations);
  for (let row = 0; row < rows; row++) {
    for (let c = 0; c < equations; c++) eta[c] = link[c * rows + row];
    take(eta, row);
  }
}

/** The expected target in its own units, or the probabilities, laid out as `link` is. */
export function responseOf(model: Model, link: Float64Array): Float64Array {
  const equations = model.intercepts.length;
  const rows = link.length / equations;
  const [response, means] = [new Float64Array(link.length), new Float64Array(equations)];
  eachRow(link, equations, (eta, row) => {
    respond(model, eta, means);
    for (let c = 0; c < equations; c++) response[c * rows + row] = means[c];
  });
  return response;
}

/** The position of each row's predicted class. */
export function likeliest(link: Float64Array, equations: number, cutoff?: number): Int32Array {
  const chosen = new Int32Array(link.length / equations);
  eachRow(link, equations, (eta, row) => {
    chosen[row] = chooseClass(eta, equations, cutoff);
  });
  return chosen;
}
