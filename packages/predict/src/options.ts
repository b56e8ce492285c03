import { checkOptionNames, failure, type Message, show, text } from "@shrinkfit/core";
import type { Model } from "./file/model.js";

/** What to predict, and how to treat values that the model was not trained on. */
export interface PredictOptions {
  /** The coverage of a conformal interval, such as 0.9. */
  interval?: number;
  /** How many of the columns that moved each row most are to be named. */
  reasons?: number;
  /** The probability from which the positive one of two classes is predicted. It overrules the model's. */
  cutoff?: number;
  /** For a survival model, the times at which the chance of surviving is given. */
  at?: readonly number[];
  /** An unseen level counts as the training average of the levels (or as a rare one), or is an error. */
  unseen?: "average" | "error";
  /** Whether polynomials continue beyond the training range. It overrules the model's. */
  extrapolate?: boolean;
}

const isShare = (value: number): boolean => Number.isFinite(value) && value > 0 && value < 1;

const RULES: Record<keyof PredictOptions, [expected: string, test: (value: never) => boolean]> = {
  interval: ["a number between 0 and 1", isShare],
  reasons: ["a whole number of at least 1", (count: number) => Number.isInteger(count) && count > 0],
  cutoff: ["a probability", (value: number) => isShare(value) || value === 0 || value === 1],
  at: ["a list of times from 0", (times) => Array.isArray(times) && (times as number[]).every(isTime)],
  unseen: ["average or error", (rule) => rule === "average" || rule === "error"],
  extrapolate: ["true or false", (flag) => typeof flag === "boolean"],
};

function isTime(time: number): boolean {
  return Number.isFinite(time) && time >= 0;
}

/** Refuses options that are wrong, or that do not suit the model. */
export function checkOptions({ family, labels, baseline }: Model, options: PredictOptions): void {
  checkOptionNames("prediction", options, Object.keys(RULES));
  const refuse = (option: string, reason: Message): never => {
    throw failure("bad-option", text`${{ option }} ${reason}`, RangeError);
  };
  for (const [option, [expected, test]] of Object.entries(RULES)) {
    const value = options[option as keyof PredictOptions];
    if (value !== undefined && !test(value as never))
      refuse(option, text`must be ${expected}, but it is ${show(value)}`);
  }
  const instead = text`but this is a ${family} model`;
  if (options.cutoff !== undefined && labels?.length !== 2) refuse("cutoff", text`is for two classes, ${instead}`);
  if (options.at && !baseline) refuse("at", text`is for survival models, ${instead}`);
}
