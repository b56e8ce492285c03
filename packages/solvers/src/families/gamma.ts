import { exp, log } from "@shrinkfit/linalg/internal";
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
  spreadPower: () => 1,
  bind({ y, link, loss, slope, curvature, space }) {
    const logY = space.copy(y);
    log(logY, space.threads);
    return {
      evaluate() {
        for (let i = 0; i < y.length; i++) curvature[i] = loss[i] = logY[i] - link[i];
        exp(curvature, space.threads);
        for (let i = 0; i < y.length; i++) {
          slope[i] = 1 - curvature[i];
          loss[i] = -slope[i] - loss[i];
        }
      },
    };
  },
});
