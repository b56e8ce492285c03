import { labelKey } from "@shrinkfit/cells";
import { failure, type Message, quote, text } from "@shrinkfit/core";
import type { ModelColumn, Range } from "./file/columns.js";
import type { BaselineHazard, Model } from "./file/model.js";
import { compile } from "./link/compile.js";
import type { Input, Listener, Surprise } from "./link/input.js";
import { checkOptions, type PredictOptions } from "./options.js";
import { intervals } from "./outcome/interval.js";
import { chooseClass, logistic, respond } from "./outcome/links.js";
import { type Explanation, explainer } from "./outcome/reasons.js";
import { countUpTo } from "./primitives/knots.js";

/** Whoever gives the rows. */
export interface Feeder {
  /** The present row, as the start of a sentence, such as `sales.csv, row 12, `. */
  locate(): Message;
  notice(surprise: Surprise, column: ModelColumn, label?: string): void;
}

/** What a row predicts. Its arrays are reused for the next row. */
export interface Outcome {
  /** η, for each intercept. */
  link: Float64Array;
  /** The expected target, or each class's probability. */
  means: Float64Array;
  /** The position of the predicted class. */
  chosen: number;
  /** Absent if none was asked for, or the row is far outside the training range. */
  interval?: Range;
  survival?: number[];
  explanation?: Explanation;
  /** With `reasons`: what each input adds to each η, at input × (intercepts + 1) + intercept. */
  contributions: Float64Array;
}

/** Predicts one target for a row at a time: call `begin`, give each input its cell, and call `end`. */
export interface Scorer {
  inputs: Input[];
  begin(): void;
  end(): Outcome;
}

/** The error for a cell that cannot be used. */
export function badCell(feeder: Feeder, code: string, column: string, problem: Message | string): Error {
  return failure(code, text`${feeder.locate()}column ${{ column }} is ${problem}`);
}

export function scorer(model: Model, options: PredictOptions, feeder: Feeder): Scorer {
  checkOptions(model, options);
  const { labels, intercepts, baseline = [], strata } = model;
  const { extrapolate = model.extrapolate, cutoff = model.cutoff, interval, reasons, at } = options;
  const intervalOf = interval === undefined ? undefined : intervals(model, interval);
  const outputs = intercepts.length;
  let far = false;
  let [hazard] = baseline as (BaselineHazard | undefined)[];

  const listenerOf =
    (column: ModelColumn): Listener =>
    (surprise, label = "") => {
      if (surprise === "missing" && model.missing === "error") {
        const rule = { option: "missing", value: "error" };
        throw badCell(feeder, "missing-cell", column.name, text`missing, and the model was fitted with ${rule}`);
      }
      if (surprise === "unseen" && options.unseen === "error") {
        const rare = "pools" in column && column.pools ? " often" : "";
        throw badCell(
          feeder,
          "unseen-level",
          column.name,
          `${quote(label)}, a level that the model has not seen${rare}`,
        );
      }
      far ||= surprise === "far";
      feeder.notice(surprise, column, label);
    };

  const noise = (intervalOf && model.residuals?.spread?.terms) || [];
  const { sum, inputs, shift, averages } = compile({ ...model, extrapolate }, noise, reasons !== undefined, listenerOf);
  const addShift = (name: string | undefined, convert: (cell: number) => number, needed: string): void => {
    if (name === undefined) return;
    shift(name, (cell) => {
      const value = convert(cell);
      if (Number.isFinite(value)) return value;
      throw badCell(
        feeder,
        "bad-offset",
        name,
        `${Number.isNaN(cell) ? "missing" : cell}, but every row needs ${needed}`,
      );
    });
  };
  addShift(model.offset, Number, "its offset");
  addShift(model.exposure, Math.log, "an exposure above 0");
  const names = inputs.map(({ name }) => name);
  const explain = reasons === undefined ? undefined : explainer(names, intercepts, averages(), reasons);

  if (at && strata !== undefined) {
    const hazards = new Map(baseline.map((own) => [labelKey(own.stratum ?? ""), own]));
    const prepare = (label: string) => (): void => {
      hazard = hazards.get(labelKey(label));
      if (!hazard)
        throw badCell(feeder, "unseen-level", strata, `${quote(label)}, a level that the model has not seen`);
    };
    inputs.push({ name: strata, type: "label", prepare });
  }

  const link = sum.outputs;
  const means = new Float64Array(labels?.length ?? 1);
  const outcome: Outcome = { link: link.subarray(0, outputs), means, chosen: 0, contributions: sum.contributions };
  return {
    inputs,
    begin(): void {
      far = false;
      sum.begin();
    },
    end(): Outcome {
      sum.end();
      respond(model, link, means);
      if (labels) outcome.chosen = chooseClass(link, outputs, cutoff);
      if (means.length > outputs) {
        means[1] = means[0];
        // 1 − p would round a small probability of the first class to 0.
        means[0] = logistic(-link[0]);
      }
      if (intervalOf) outcome.interval = far ? undefined : intervalOf(link[0], means[0], link[1]);
      if (at) {
        const { times, hazards } = hazard as BaselineHazard;
        outcome.survival = at.map((time) => Math.exp(-(hazards[countUpTo(times, time) - 1] * means[0] || 0)));
      }
      if (explain) outcome.explanation = explain(sum.contributions, outputs > 1 ? outcome.chosen : 0);
      return outcome;
    },
  };
}
