import { defineFamily, type FamilyMaker } from "./kind.js";

/** (y − η)²/2: least squares, the default. */
export const gaussian: FamilyMaker<"gaussian"> = defineFamily({
  name: "gaussian",
  help: "a number",
  target: { type: "number" },
  link: "identity",
  traits: { quadratic: true, dispersed: true },
  predicts: "mean",
  measures: ["deviance", "mse", "mae", "r2"],
  parameters: {},
  bind: ({ y, link, loss, slope, curvature }) => ({
    evaluate() {
      for (let i = 0; i < y.length; i++) {
        const error = link[i] - y[i];
        loss[i] = 0.5 * error * error;
        slope[i] = error;
        curvature[i] = 1;
      }
    },
  }),
});
