import type { Model, PredictOptions } from "@shrinkfit/predict";
import type { Outcome } from "@shrinkfit/predict/internal";
import { neededColumns } from "../file/json.js";
import type { Predictions } from "../types/prediction.js";

/** Room for the predictions of some rows, and the function that writes one row's. */
export function collector(
  model: Model,
  options: PredictOptions,
  rows: number,
): [Predictions, (outcome: Outcome, row: number) => void] {
  const { labels, intercepts } = model;
  const numbers = (): Float64Array => new Float64Array(rows);
  const texts = (): string[] => new Array<string>(rows).fill("");
  const ranks = { length: Math.min(options.reasons ?? 0, neededColumns(model).length) };
  const prediction = labels ? texts() : numbers();
  const link = intercepts.map(numbers);
  const probabilities = labels?.map(numbers);
  const interval = options.interval === undefined ? undefined : { lower: numbers(), upper: numbers() };
  const survival = options.at?.map((time) => ({ time, chances: numbers() }));
  const reasons =
    options.reasons === undefined
      ? undefined
      : {
          columns: Array.from(ranks, texts),
          contributions: Array.from(ranks, numbers),
          rest: numbers(),
          baseline: numbers(),
        };

  const write = (outcome: Outcome, row: number): void => {
    const { means, explanation } = outcome;
    prediction[row] = labels ? labels[outcome.chosen] : means[0];
    for (let c = 0; c < link.length; c++) link[c][row] = outcome.link[c];
    if (probabilities) for (let c = 0; c < means.length; c++) probabilities[c][row] = means[c];
    if (interval) [interval.lower[row], interval.upper[row]] = outcome.interval ?? [Number.NaN, Number.NaN];
    if (survival) for (const [k, chance] of outcome.survival?.entries() ?? []) survival[k].chances[row] = chance;
    if (!reasons || !explanation) return;
    for (let k = 0; k < ranks.length; k++) {
      reasons.columns[k][row] = explanation.reasons[k].column;
      reasons.contributions[k][row] = explanation.reasons[k].contribution;
    }
    reasons.rest[row] = explanation.rest;
    reasons.baseline[row] = explanation.baseline;
  };
  const asked = Object.entries({ probabilities, interval, survival, reasons }).filter(([, value]) => value);
  return [{ prediction, link, ...Object.fromEntries(asked) }, write];
}
