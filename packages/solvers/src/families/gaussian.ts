import { defineFamily, type FamilyMaker } from "./kind.js";

/** (y − η)²/2: least squares, the default. With several targets it is summed over them. */
export const gaussian: FamilyMaker<"gaussian"> = defineFamily({
  name: "gaussian",
  help: "a number",
  target: { type: "number", several: true },
  link: "identity",
  traits: { quadratic: true, dispersed: true },
  predicts: "mean",
  measures: ["deviance", "mse", "mae", "r2"],
  parameters: {},
  bind: ({ y, link, loss, slope, curvature }) => ({
    evaluate() {
      const rows = loss.length;
      for (let first = 0; first < y.length; first += rows) {
        for (let i = 0; i < rows; i++) {
          const error = link[first + i] - y[first + i];
          loss[i] = (first > 0 ? loss[i] : 0) + 0.5 * error * error;
          slope[first + i] = error;
          curvature[first + i] = 1;
        }
      }
    },
  }),
});
