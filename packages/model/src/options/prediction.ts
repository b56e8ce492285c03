import { accepts } from "@shrinkfit/core";
import type { ModelOptionGroup } from "./declaration.js";

const { flag, listOf, oneOf, ratio, share, size, wholeFrom } = accepts;

export const PREDICTION_OPTIONS: ModelOptionGroup = {
  title: "Predicting",
  typeName: "PredictOptions",
  options: {
    interval: {
      label: "Interval",
      help: "Adds a conformal interval of this coverage, such as 0.9, from the out-of-fold residuals.",
      accepts: share,
    },
    reasons: {
      label: "Reasons",
      help: "Names this many columns that moved each row most from the average row, with their contributions to its link.",
      accepts: wholeFrom(1),
    },
    cutoff: {
      label: "Cutoff",
      help: "The probability from which the positive one of two classes is predicted. It overrules the model's.",
      accepts: ratio,
    },
    at: {
      label: "Survival at",
      help: "For a survival model, adds the chance of surviving to each of these times.",
      accepts: listOf(size, "a list of times from 0"),
    },
    unseen: {
      label: "Unseen levels",
      help: "Whether an unseen level counts as the training average of the levels, or is an error.",
      accepts: oneOf(["average", "error"]),
      default: "average",
    },
    extrapolate: {
      label: "Extrapolate",
      help: "Lets polynomials continue beyond the training range. By default, as the model was fitted; it can be turned off too.",
      accepts: flag,
    },
  },
};
