import { pick, range } from "@shrinkfit/linalg";
import { numbersIn, positionOf } from "../data/sample.js";
import { keepResiduals } from "../predict/interval.js";
import { columnsOf, familyOf, responseOf } from "../predict/link.js";
import type { Trial } from "../tuning/trial.js";
import type { Model, Residuals } from "../types/model.js";
import type { OutOfFold } from "../types/result.js";

/** The held-out predictions of the rows that have one, and for a numeric target what intervals need of them. */
export function describeOutOfFold(
  model: Model,
  { sample: { sample, y, weights }, places }: Pick<Trial, "sample" | "places">,
  allLinks: Float64Array,
  foldOf?: Int32Array,
): { outOfFold: OutOfFold; residuals?: Residuals } {
  const rows = range(sample.rows).filter((row) => !Number.isNaN(allLinks[row]));
  const link = new Float64Array(rows.length * model.intercepts.length);
  for (const [c, part] of columnsOf(allLinks, model.intercepts.length).entries())
    link.set(pick(part, rows), c * rows.length);
  return {
    outOfFold: {
      rows: rows.map((row) => places?.[row] ?? positionOf(sample, row)),
      folds: foldOf && rows.map((row) => foldOf[row]),
      observed: pick(model.labels ? y : numbersIn(sample, model.target), rows),
      predicted: responseOf(model, link),
      weights: weights && pick(weights, rows),
    },
    residuals: model.labels ? undefined : keepResiduals(model, pick(y, rows), familyOf(model).response(link)),
  };
}
