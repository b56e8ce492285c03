import { flag, group } from "./define.js";

/** How a saved model treats values that it was not trained on. */
export const NEW_VALUE_FLAGS = group("New values", [
  flag("--unseen <rule>", "an unseen level counts as the average level (the default), or is an error", [
    "average",
    "error",
  ]),
  flag("--extrapolate", "let polynomials continue beyond the training range"),
  flag("--no-extrapolate", "hold their higher terms level there (default: as the model was fitted)"),
]);
