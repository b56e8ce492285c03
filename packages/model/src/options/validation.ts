import { accepts } from "@shrinkfit/core";
import { MEASURE_NAMES } from "@shrinkfit/validation/internal";
import type { ModelOptionGroup } from "./declaration.js";

const { column, either, flag, numberThat, oneOf, share, wholeFrom } = accepts;

/** The names that `split` takes. */
export const SPLITS = ["k-fold", "stratified", "hold-out", "leave-one-out", "grouped", "time-ordered"] as const;
/** The names that `measure` takes. */
export const MEASURES: typeof MEASURE_NAMES = MEASURE_NAMES;
/** The names that `criterion` takes. */
export const CRITERIA = ["cv", "loo", "gcv", "aic", "bic", "ebic"] as const;

export const VALIDATION_OPTIONS: ModelOptionGroup = {
  title: "Choosing λ",
  typeName: "ValidationOptions",
  options: {
    folds: {
      label: "Folds",
      help: "The number of folds.",
      accepts: either(
        wholeFrom(2),
        numberThat("0 for none", (value) => value === 0),
      ),
      default: 10,
    },
    rule: {
      label: "Rule",
      help: "Takes the least error, or the sparsest model within one standard error of it.",
      accepts: oneOf(["min", "1se"]),
      default: "min",
    },
    measure: {
      label: "Measure",
      help: "What is compared. By default the deviance, or for a quantile the pinball loss.",
      accepts: oneOf(MEASURES),
    },
    seed: {
      label: "Seed",
      help: "The seed of the random folds.",
      accepts: numberThat("a whole number", Number.isSafeInteger),
    },
    split: {
      label: "Split",
      help: "How rows are held out. By default k-fold, or stratified for classes.",
      accepts: oneOf(SPLITS),
    },
    repeats: { label: "Repeats", help: "Repeats k-fold with new folds.", accepts: wholeFrom(1) },
    testShare: { label: "Share held out", help: "Holds out this share of the rows, once.", accepts: share },
    foldColumn: { label: "Fold", help: "Rows with the same value here form a fold.", accepts: column },
    groupColumn: { label: "Group", help: "Rows with the same value here stay in one fold.", accepts: column },
    timeColumn: {
      label: "Time",
      help: "Each fold is tested on rows later than its training rows. The column stays a feature unless dropped.",
      accepts: column,
    },
    criterion: {
      label: "Criterion",
      help: "What λ is chosen by. loo and gcv are closed forms for ridge.",
      accepts: oneOf(CRITERIA),
      default: "cv",
    },
    nested: {
      label: "Nested validation",
      help: "Repeats the whole choice in so many outer folds (5 if no number is given), for an honest error.",
      accepts: either(flag, wholeFrom(2)),
    },
  },
};
