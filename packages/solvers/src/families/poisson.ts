import { exp, log } from "@shrinkfit/linalg";
import { defineFamily, type Family } from "./family.js";

/** μ − y − y·ln(μ/y), with μ = e^η. */
export const poisson: Family = defineFamily({
  name: "poisson",
  spec: "poisson",
  classes: 1,
  domain: { description: "at least 0", includes: (y) => y >= 0 },
  evaluate({ y, link, loss, slope, curvature, threads }) {
    curvature.set(link);
    exp(curvature, threads);
    loss.set(y);
    log(loss, threads);
    for (let i = 0; i < y.length; i++) {
      slope[i] = curvature[i] - y[i];
      loss[i] = link[i] > 700 ? Infinity : slope[i] - y[i] * (link[i] - loss[i]);
    }
  },
  response: (link) => link.map(Math.exp),
  start: Math.log,
});
