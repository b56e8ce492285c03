import { logLoss } from "@shrinkfit/linalg";
import { defineFamily, type Family } from "./family.js";

/** ln(1 + eᵐ) for y of 0 or 1, where the margin m = (1 − 2y)·η is negative when the row is classed rightly. */
export const binomial: Family = defineFamily({
  name: "binomial",
  spec: "binomial",
  classes: 1,
  evaluate: (rows) => logLoss(rows.link, rows.y, rows, rows.threads),
  response: (link) => link.map((eta) => 1 / (1 + Math.exp(-eta))),
  start: (mean) => Math.log(mean / (1 - mean)),
});
