import { exp, log } from "@shrinkfit/linalg/internal";
import { defineFamily, type FamilyMaker } from "./kind.js";
import { lowerByLargest, normalize } from "./softmax.js";

/** ln Σₖ exp(ηₖ) − η_y, for a class y among several, each with its own η. */
export const multinomial: FamilyMaker<"multinomial"> = defineFamily({
  name: "multinomial",
  help: "several classes",
  target: { type: "class", several: true },
  link: "softmax",
  predicts: "probability",
  ratio: "odds ratio",
  measures: ["deviance", "misclassification", "auc"],
  parameters: {},
  bind: ({ y, link, loss, slope, curvature, space: { threads } }) => ({
    evaluate() {
      const rows = y.length;
      lowerByLargest(link, rows, slope);
      curvature.set(slope);
      exp(curvature, threads);
      normalize(curvature, loss);
      log(loss, threads);
      for (let i = 0; i < rows; i++) loss[i] -= slope[y[i] * rows + i];
      slope.set(curvature);
      for (let i = 0; i < rows; i++) slope[y[i] * rows + i] -= 1;
    },
  }),
});
