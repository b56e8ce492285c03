import { accepts } from "@shrinkfit/core";
import type { ModelOptionGroup } from "./declaration.js";
import { FILTERS } from "./terms.js";

const { oneOf, wholeFrom } = accepts;

export const SELECTION_OPTIONS: ModelOptionGroup = {
  title: "Selection",
  typeName: "SelectionOptions",
  options: {
    rankBy: {
      label: "Filter",
      help: "The filter that ranks. By default correlation, or information-gain for classes.",
      accepts: oneOf(FILTERS),
    },
    wrapper: {
      label: "Stepwise selection",
      help: "The direction of stepwise selection.",
      accepts: oneOf(["forward", "backward", "none"]),
      default: "forward",
    },
    maxFeatures: { label: "Most features", help: "The most terms that forward selection adds.", accepts: wholeFrom(1) },
    resamples: { label: "Resamples", help: "The resamples of stability selection; 0 skips it.", accepts: wholeFrom(0) },
  },
};
