import { exp, log } from "@shrinkfit/linalg";
import { defineFamily, type Family } from "./family.js";

/** y/μ − 1 − ln(y/μ), with μ = e^η. */
export const gamma: Family = defineFamily({
  name: "gamma",
  spec: "gamma",
  classes: 1,
  domain: { description: "above 0", includes: (y) => y > 0 },
  evaluate({ y, link, loss, slope, curvature, threads }) {
    loss.set(y);
    log(loss, threads);
    for (let i = 0; i < y.length; i++) curvature[i] = loss[i] -= link[i];
    exp(curvature, threads);
    for (let i = 0; i < y.length; i++) {
      slope[i] = 1 - curvature[i];
      loss[i] = -slope[i] - loss[i];
    }
  },
  response: (link) => link.map(Math.exp),
  start: Math.log,
});
