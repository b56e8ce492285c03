import { exp, log } from "@shrinkfit/linalg";
import { defineFamily, type FamilyMaker, POSITIVE } from "./kind.js";

/** y/μ − 1 − ln(y/μ), with μ = e^η. */
export const gamma: FamilyMaker<"gamma"> = defineFamily({
  name: "gamma",
  help: "a positive amount",
  target: { type: "number", domain: POSITIVE },
  link: "log",
  traits: { dispersed: true },
  predicts: "mean",
  ratio: "mean ratio",
  measures: ["deviance", "mse", "mae", "r2"],
  parameters: {},
  loss: () => ({
    spreadPower: 1,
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
  }),
});
