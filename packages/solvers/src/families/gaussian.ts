import { defineFamily, type Family } from "./family.js";

/** (y − η)²/2 */
export const gaussian: Family = defineFamily({
  name: "gaussian",
  spec: "gaussian",
  classes: 1,
  quadratic: true,
  identityLink: true,
  evaluate({ y, link, loss, slope, curvature }) {
    for (let i = 0; i < y.length; i++) {
      const error = link[i] - y[i];
      loss[i] = 0.5 * error * error;
      slope[i] = error;
      curvature[i] = 1;
    }
  },
  response: (link) => link.slice(),
  start: (mean) => mean,
});
