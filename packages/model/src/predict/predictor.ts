import { checkOptions } from "@shrinkfit/core";
import { type Family, resolveFamily } from "@shrinkfit/solvers";
import type { Table } from "@shrinkfit/tables";
import { type Sample, wholeTable } from "../data/sample.js";
import { PREDICTION_OPTIONS } from "../options/index.js";
import type { Model } from "../types/model.js";
import type { PredictOptions } from "../types/options.js";
import type { Predictions, Predictor } from "../types/result.js";
import { conformalRadius, intervalAbout } from "./interval.js";
import { columnsOf, linkFunction } from "./link.js";
import { Surprises } from "./surprises.js";

export function familyOf({ family, labels, huberDelta }: Model): Family {
  return resolveFamily(family === "huber" ? { kind: family, delta: huberDelta } : family, { classes: labels?.length });
}

/** The expected target in its own units, or the probabilities. */
export function responseOf(model: Model, link: Float64Array): Float64Array {
  const { smearing } = model;
  return smearing === undefined ? familyOf(model).response(link) : link.map((eta) => Math.exp(eta) * smearing);
}

/** The position of each row's likeliest class. */
export function likeliest(link: Float64Array, equations: number): Int32Array {
  const rows = link.length / equations;
  const best = new Int32Array(rows);
  if (equations === 1) for (let i = 0; i < rows; i++) best[i] = +(link[i] > 0);
  for (let c = 1; c < equations; c++) {
    for (let i = 0; i < rows; i++) if (link[c * rows + i] > link[best[i] * rows + i]) best[i] = c;
  }
  return best;
}

/** η for any rows, checked and counted. */
export function checkedLink(
  model: Model,
  options: PredictOptions,
): { of(sample: Sample): Float64Array; notes(): string[] } {
  checkOptions("prediction", options, PREDICTION_OPTIONS.options);
  const surprises = new Surprises(model, options);
  const linkOf = linkFunction(model, options.extrapolate);
  return {
    of(sample: Sample): Float64Array {
      surprises.lookAt(sample);
      return linkOf(sample);
    },
    notes: (): string[] => surprises.notes(),
  };
}

/** Predicts one table after another, such as the chunks of a file. Columns match by name, and others are ignored. */
export function predictor(model: Model, options: PredictOptions = {}): Predictor<Table> {
  const links = checkedLink(model, options);
  const radius = options.interval === undefined ? undefined : conformalRadius(model, options.interval);
  const { labels, intercepts, smearing } = model;
  const predict = (table: Table): Predictions => {
    const flat = links.of(wholeTable(table));
    const link = columnsOf(flat, intercepts.length);
    const response = responseOf(model, flat);
    if (labels) {
      const classes = likeliest(flat, intercepts.length);
      const prediction = new Array<string>(table.rows);
      for (let i = 0; i < classes.length; i++) prediction[i] = labels[classes[i]];
      // 1 − p would round a small probability of the first class to 0.
      const first =
        link.length === 1
          ? [
              responseOf(
                model,
                flat.map((eta) => -eta),
              ),
            ]
          : [];
      return { prediction, link, probabilities: [...first, ...columnsOf(response, link.length)] };
    }
    if (radius === undefined) return { prediction: response, link };
    return {
      prediction: response,
      link,
      interval: intervalAbout(smearing === undefined ? response : flat, model, radius),
    };
  };
  return { predict, notes: links.notes };
}

export function predict(model: Model, table: Table, options?: PredictOptions): Predictions & { notes: string[] } {
  const once = predictor(model, options);
  return { ...once.predict(table), notes: once.notes() };
}
