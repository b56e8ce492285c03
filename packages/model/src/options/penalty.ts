import { accepts } from "@shrinkfit/core";
import { PENALTY_KINDS } from "@shrinkfit/regularizers/internal";
import type { PenaltyName } from "../types/options.js";
import { type ModelOptionGroup, owners, parameterOptions } from "./declaration.js";

const { byName, either, flag, listOf, number, oneOf, positive, several, size } = accepts;

/** The names that `penalty` takes. */
export const PENALTIES = PENALTY_KINDS.map(({ name }) => name) as readonly PenaltyName[];

const bound = either(number, byName(number), "number-or-by-name");

export const PENALTY_OPTIONS: ModelOptionGroup = {
  title: "Penalty",
  typeName: "PenaltyOptions",
  options: {
    penalty: {
      label: "Penalty",
      help: "One penalty, or several to search over.",
      accepts: several(oneOf(PENALTIES)),
      default: "lasso",
    },
    lambda: { label: "λ", help: "A fixed λ, in place of cross-validation; 0 is no penalty.", accepts: size },
    lambdas: {
      label: "Values of λ",
      help: "The values of λ to choose from.",
      accepts: listOf(size, "a list of numbers from 0 up", 1),
    },
    pickLambda: {
      label: "Picked λ",
      help: "Tunes as usual, and then gives the model at this λ in place of the best one.",
      accepts: size,
    },
    budget: {
      label: "Budget",
      help: "A bound on ‖β‖₁ (lasso) or ‖β‖₂² (ridge), in place of λ.",
      accepts: positive,
      appliesTo: owners("penalty", PENALTY_KINDS, ({ traits }) => traits.budget),
    },
    ...parameterOptions("penalty", PENALTY_KINDS),
    penaltyFactors: {
      label: "Penalty factors",
      help: "Multipliers of λ, by the name of a column or a term. 0 leaves it unpenalized.",
      accepts: byName(size),
    },
    lower: { label: "Lower bound", help: "The least coefficient: one for all, or by name.", accepts: bound },
    upper: { label: "Upper bound", help: "The greatest coefficient: one for all, or by name.", accepts: bound },
    standardize: {
      label: "Standardize",
      help: "Penalizes each coefficient times its term's standard deviation.",
      accepts: flag,
      default: true,
    },
    intercept: { label: "Intercept", help: "Fits an intercept.", accepts: flag, default: true },
  },
};
