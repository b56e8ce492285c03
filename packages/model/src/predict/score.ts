import { list, type Notice, quote, text, warning } from "@shrinkfit/core";
import type { Model } from "@shrinkfit/predict";
import { classMeasures, confusionMatrix, meanAbsoluteError, meanSquaredError, rSquared } from "@shrinkfit/validation";
import { resolveMeasure } from "@shrinkfit/validation/internal";
import type { Observations } from "../data/observations.js";
import type { MeasureName } from "../types/options.js";
import type { Evaluation } from "../types/prediction.js";
import { columnsOf, familyOf, responseOf } from "./link.js";

type Score = Pick<Evaluation, "measures" | "confusion"> & { notices?: Notice[] };

/** The cutoff, to two digits, at which the class that is never predicted would be predicted as often as it occurs. */
function cutoffThatWould(y: Float64Array, probabilities: Float64Array, missed: number): number {
  const first = y.reduce((count, value) => count + Number(value === 0), 0);
  const edge = probabilities.toSorted()[first - 1 + missed];
  const step = 10 ** (Math.floor(Math.log10(Math.min(edge, 1 - edge) || 1e-12)) - 1);
  return Number(((Math.floor(edge / step) + 1 - missed) * step).toPrecision(12));
}

/** A class that is predicted for less than this share of its rows' number is as good as never predicted. */
const HARDLY = 0.02;

export function neverPredicted(
  labels: string[],
  counts: number[][],
  y: Float64Array,
  probabilities: Float64Array,
): Notice[] {
  const given = labels.map((_, c) => counts.reduce((sum, row) => sum + row[c], 0));
  const missed = [...labels.keys()].filter((c) => given[c] < HARDLY * counts[c].reduce((sum, count) => sum + count));
  if (missed.length === 0) return [];
  const cutoff = labels.length === 2 && {
    option: "cutoff",
    value: String(cutoffThatWould(y, probabilities, missed[0])),
  };
  const advice = cutoff ? text` With ${cutoff} it would, about as often as that class occurs.` : "";
  const names = list(missed.map((c) => quote(labels[c])));
  const never = missed.some((c) => given[c] > 0) ? "almost never" : "never";
  return [warning("never-predicted", text`The model ${never} predicts ${names} for these rows.${advice}`)];
}

/** The measures that suit a model, from its η for some rows. */
export function score(model: Model, { y, weights }: Observations, link: Float64Array): Score {
  const { labels, cutoff, smearing } = model;
  const family = familyOf(model);
  const measure = (name: string): number => resolveMeasure(name as MeasureName).score({ y, link, weights, family });
  const predicted = responseOf(model, link);
  if (labels) {
    const measures = classMeasures(y, predicted, { weights, cutoff });
    const counts = confusionMatrix(y, predicted, { weights, cutoff });
    return {
      measures: { ...measures, misclassification: 1 - measures.accuracy, deviance: measure("deviance") },
      confusion: { labels, counts },
      notices: neverPredicted(labels, counts, y, predicted),
    };
  }
  const own = (): Score["measures"] => Object.fromEntries(family.measures.map((name) => [name, measure(name)]));
  if (family.target.type === "survival") return { measures: own() };
  if (model.targets) {
    const [observed, expected] = [y, predicted].map((values) => columnsOf(values, model.intercepts.length));
    const each = model.targets.flatMap((target, k) => [
      [`rmse:${target}`, Math.sqrt(meanSquaredError(observed[k], expected[k], weights))],
      [`r2:${target}`, rSquared(observed[k], expected[k], weights)],
    ]);
    return { measures: { rmse: Math.sqrt(measure("mse")), ...own(), ...Object.fromEntries(each) } };
  }
  const [mse, mae, r2] = [meanSquaredError, meanAbsoluteError, rSquared].map((error) => error(y, predicted, weights));
  // A log target is scored in its own units, in which its family's loss is that of the predictions.
  const inUnits = smearing === undefined ? link : predicted;
  const loss = family.predicts === "quantile" ? "pinball" : "deviance";
  const lossValue = resolveMeasure(loss as MeasureName).score({ y, link: inUnits, weights, family });
  const isSquared = smearing !== undefined && loss === "deviance";
  return { measures: { rmse: Math.sqrt(mse), mse, mae, r2, [loss]: isSquared ? mse : lossValue } };
}
