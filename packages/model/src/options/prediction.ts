import { accepts } from "@shrinkfit/core";
import type { ModelOptionGroup } from "./declaration.js";

const { flag, oneOf, share } = accepts;

export const PREDICTION_OPTIONS: ModelOptionGroup = {
  title: "Predicting",
  typeName: "PredictOptions",
  options: {
    interval: {
      label: "Interval",
      help: "Adds a conformal interval of this coverage, such as 0.9, from the out-of-fold residuals.",
      accepts: share,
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
