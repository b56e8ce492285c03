import { defineFamily, type FamilyMaker } from "./kind.js";
import { PartialLikelihood } from "./partial-likelihood.js";

export interface CoxParameters {
  /** How events at the same time are treated. Efron's rule, the default, is the closer to exact. */
  ties: "efron" | "breslow";
}

/**
 * Cox's proportional hazards (1972): minus the log partial likelihood, over the sum of the weights. A row is at risk
 * on (start, time], within its stratum, and e^η is its relative risk. There is no intercept.
 *
 * @example
 * fit(x, { time, event }, { family: cox({ ties: "efron" }), lambda: 0.05 });
 */
export const cox: FamilyMaker<"cox", CoxParameters> = defineFamily({
  name: "cox",
  help: "the time to an event",
  target: { type: "survival" },
  link: "log",
  traits: { rowwise: false, intercept: false },
  predicts: "relative risk",
  ratio: "hazard ratio",
  measures: ["deviance", "concordance"],
  parameters: {
    ties: { default: "efron", choices: ["efron", "breslow"], help: "How events at the same time are treated." },
  },
  bind: (rows, { ties }) => new PartialLikelihood(rows, ties === "efron"),
});
