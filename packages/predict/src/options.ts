import { failure, type Message, text } from "@shrinkfit/core";
import type { Model } from "./file/model.js";
import { boolean, count, is, listOf, oneOf, type Shape, share, size } from "./file/shape.js";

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

const RULES: Record<string, Shape> = {
  interval: is("a number between 0 and 1", (value) => value && value !== 1 && !share(value)),
  reasons: count,
  cutoff: share,
  at: listOf(size),
  unseen: oneOf("average", "error"),
  extrapolate: boolean,
};

/** The error for an option that is wrong, or that does not suit the model. */
export function badOption(option: string, reason: Message | string): Error {
  return failure("bad-option", text`${{ option }}${reason}`, RangeError);
}

export function checkOptions({ family, labels, baseline }: Model, options: PredictOptions): void {
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const fault = RULES[option]
      ? RULES[option](value)
      : ` is unknown; prediction takes ${Object.keys(RULES).join(", ")}`;
    if (fault) throw badOption(option, fault);
  }
  const refuse = (option: keyof PredictOptions, unsuited: unknown, suits: string): void => {
    if (unsuited && options[option] !== undefined)
      throw badOption(option, ` is for ${suits}, but this is a ${family} model`);
  };
  refuse("interval", labels ?? baseline, "numeric targets");
  refuse("cutoff", labels?.length !== 2, "two classes");
  refuse("at", !baseline, "survival times");
}
