import { PREDICTION_OPTIONS } from "@shrinkfit/model/options";
import { declaredFlags } from "./declared.js";

export const PREDICTION_FLAGS = declaredFlags(PREDICTION_OPTIONS);

/** How a saved model decides, and treats values that it was not trained on. */
export const NEW_VALUE_FLAGS = PREDICTION_FLAGS.filter((flag) =>
  ["cutoff", "unseen", "extrapolate"].includes(flag.attributeName()),
);
