import { logLoss } from "@shrinkfit/linalg/internal";
import { defineFamily, type FamilyMaker } from "./kind.js";

/** ln(1 + eᵐ) for y of 0 or 1, where the margin m = (1 − 2y)·η is negative when the row is classed rightly. */
export const binomial: FamilyMaker<"binomial"> = defineFamily({
  name: "binomial",
  help: "two classes",
  target: { type: "class" },
  link: "logit",
  predicts: "probability",
  ratio: "odds ratio",
  measures: ["deviance", "misclassification", "auc"],
  parameters: {},
  bind: (rows) => ({ evaluate: () => logLoss(rows.link, rows.y, rows, rows.space.threads) }),
});
