import { exp, log } from "@shrinkfit/linalg";
import { defineFamily, type Family } from "./family.js";

/** ln(1 + eᵐ) for y of 0 or 1, where the margin m = (1 − 2y)·η is negative when the row is classed rightly. */
export const binomial: Family = defineFamily({
  name: "binomial",
  spec: "binomial",
  classes: 1,
  evaluate({ y, link, loss, slope, curvature, threads }) {
    // The exponential is clamped at 700; beyond that, the loss grows as the margin does.
    let clamped = false;
    for (let i = 0; i < y.length; i++) {
      loss[i] = (1 - 2 * y[i]) * link[i];
      if (loss[i] > 700) clamped = true;
    }
    exp(loss, threads);
    for (let i = 0; i < y.length; i++) {
      const odds = loss[i];
      const right = 1 / (1 + odds);
      const wrong = odds * right;
      slope[i] = (1 - 2 * y[i]) * wrong;
      curvature[i] = wrong * right;
      loss[i] = 1 + odds;
    }
    log(loss, threads);
    if (clamped) for (let i = 0; i < y.length; i++) loss[i] = Math.max(loss[i], (1 - 2 * y[i]) * link[i]);
  },
  response: (link) => link.map((eta) => 1 / (1 + Math.exp(-eta))),
  start: (mean) => Math.log(mean / (1 - mean)),
});
