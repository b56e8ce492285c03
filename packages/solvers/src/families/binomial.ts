import { logLoss } from "@shrinkfit/linalg/internal";
import { defineFamily, type FamilyMaker } from "./kind.js";

const entropy = (share: number): number =>
  share > 0 && share < 1 ? -share * Math.log(share) - (1 - share) * Math.log1p(-share) : 0;

/** ln(1 + e^η) − y·η, less its least value. y is one of two classes, or the share of successes in as many trials as its weight. */
export const binomial: FamilyMaker<"binomial"> = defineFamily({
  name: "binomial",
  help: "two classes, or a share",
  target: { type: "class", domain: { description: "from 0 to 1", includes: (share) => share >= 0 && share <= 1 } },
  link: "logit",
  predicts: "probability",
  ratio: "odds ratio",
  measures: ["deviance", "misclassification", "auc"],
  parameters: {},
  bind(rows) {
    const { y, link, loss, slope, space } = rows;
    if (y.every(Number.isInteger)) return { evaluate: () => logLoss(link, y, rows, space.threads) };
    // The loss is linear in y, so that of a share follows from that of the nearer class.
    const [nearer, least] = [space.copy(y.map(Math.round)), y.map(entropy)];
    return {
      evaluate() {
        logLoss(link, nearer, rows, space.threads);
        for (let i = 0; i < y.length; i++) {
          loss[i] += (nearer[i] - y[i]) * link[i] - least[i];
          slope[i] += nearer[i] - y[i];
        }
      },
    };
  },
});
