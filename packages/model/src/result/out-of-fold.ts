import { pick, range } from "@shrinkfit/linalg/internal";
import { pickRows, survivalColumns } from "@shrinkfit/solvers/internal";
import { resolveMeasure } from "@shrinkfit/validation/internal";
import { numbersIn, positionOf, type Sample, subsample } from "../data/sample.js";
import { keepResiduals } from "../predict/interval.js";
import { columnsOf, familyOf, responseOf } from "../predict/link.js";
import type { Trial } from "../tuning/trial.js";
import type { Model } from "../types/model.js";
import type { OutOfFold } from "../types/result.js";

/** Some columns side by side. */
function numbersOf(sample: Sample, names: readonly string[]): Float64Array {
  const values = new Float64Array(sample.rows * names.length);
  for (const [k, name] of names.entries()) values.set(numbersIn(sample, name), k * sample.rows);
  return values;
}

function residualsOf(
  model: Model,
  sample: Sample,
  y: Float64Array,
  link: Float64Array,
): Pick<Model, "residuals" | "targetResiduals"> {
  const [observed, links] = [y, link].map((values) => columnsOf(values, model.intercepts.length));
  const kept = observed.map((own, k) => keepResiduals(model, sample, own, links[k]));
  if (!model.targets) return { residuals: kept[0] };
  return kept.every((own) => own !== undefined) ? { targetResiduals: kept } : {};
}

/** The held-out predictions of the rows that have one, and for a numeric target what intervals need of them. */
export function describeOutOfFold(
  model: Model,
  { sample: { sample, y, weights }, places, recipe }: Pick<Trial, "sample" | "places" | "recipe">,
  allLinks: Float64Array,
  foldOf?: Int32Array,
): { outOfFold: OutOfFold } & Pick<Model, "residuals" | "targetResiduals"> {
  const rows = range(sample.rows).filter((row) => !Number.isNaN(allLinks[row]));
  const { several } = recipe.plan.target;
  const heldInUnits = (all: Float64Array): Float64Array => {
    const values = pickRows(all, sample.rows, rows);
    return several ? values.map((value, at) => value * several[Math.floor(at / rows.length)].scale) : values;
  };
  const link = heldInUnits(allLinks);
  const family = familyOf(model);
  const held = { y: heldInUnits(y), link, weights: weights && pick(weights, rows), family };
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
    ...(!model.labels && !survival && residualsOf(model, subsample(sample, rows), held.y, link)),
  };
}
