import { pick, range } from "@shrinkfit/linalg";
import { pickRows, survivalColumns } from "@shrinkfit/solvers/internal";
import { resolveMeasure } from "@shrinkfit/validation/internal";
import { numbersIn, positionOf, type Sample } from "../data/sample.js";
import { keepResiduals } from "../predict/interval.js";
import { columnsOf, familyOf, responseOf } from "../predict/link.js";
import type { Trial } from "../tuning/trial.js";
import type { Model, Residuals } from "../types/model.js";
import type { OutOfFold } from "../types/result.js";

/** Some columns side by side. */
function numbersOf(sample: Sample, names: readonly string[]): Float64Array {
  const values = new Float64Array(sample.rows * names.length);
  for (const [k, name] of names.entries()) values.set(numbersIn(sample, name), k * sample.rows);
  return values;
}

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
  const family = familyOf(model);
  const held = { y: pickRows(y, sample.rows, rows), link, weights: weights && pick(weights, rows), family };
  const survival = family.target.type === "survival" ? survivalColumns(held.y) : undefined;
  const observed = model.labels ? y : numbersOf(sample, model.targets ?? [model.target]);
  return {
    outOfFold: {
      rows: rows.map((row) => places?.[row] ?? positionOf(sample, row)),
      folds: foldOf && rows.map((row) => foldOf[row]),
      observed: pickRows(observed, sample.rows, rows),
      predicted: responseOf(model, link),
      weights: held.weights,
      ...(survival && {
        events: survival.event,
        starts: model.start === undefined ? undefined : survival.start,
        concordance: resolveMeasure("concordance").score(held),
      }),
    },
    residuals: model.labels || survival ? undefined : keepResiduals(model, held.y, family.response(link)),
  };
}
