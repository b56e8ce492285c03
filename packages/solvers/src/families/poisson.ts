import { exp, log } from "@shrinkfit/linalg/internal";
import { defineFamily, type FamilyMaker, NOT_NEGATIVE } from "./kind.js";

/** μ − y − y·ln(μ/y), with μ = e^η. */
export const poisson: FamilyMaker<"poisson"> = defineFamily({
  name: "poisson",
  help: "a count",
  target: { type: "number", domain: NOT_NEGATIVE },
  link: "log",
  traits: { exposure: true },
  predicts: "mean",
  ratio: "rate ratio",
  measures: ["deviance", "mse", "mae", "r2"],
  parameters: {},
  spreadPower: () => 0.5,
  bind({ y, link, loss, slope, curvature, space }) {
    const logY = space.copy(y);
    log(logY, space.threads);
    return {
      evaluate() {
        curvature.set(link);
        exp(curvature, space.threads);
        for (let i = 0; i < y.length; i++) {
          slope[i] = curvature[i] - y[i];
          loss[i] = link[i] > 700 ? Infinity : slope[i] - y[i] * (link[i] - logY[i]);
        }
      },
    };
  },
});
