import { checkOptionNames, failure } from "@shrinkfit/core";
import { assembleFamily, type Family } from "./family.js";
import { USUAL_TRAITS } from "./kind.js";

/** The loss of one row, and its derivatives. */
export interface CustomFamily {
  /** For messages only. */
  name?: string;
  /** Convex in η and never negative, as half a unit deviance is. */
  loss(y: number, eta: number): number;
  /** ∂loss/∂η */
  slope(y: number, eta: number): number;
  /** ∂²loss/∂η², or a positive stand-in where that is 0. */
  curvature(y: number, eta: number): number;
  /** The prediction for η. By default, η itself. */
  mean?(eta: number): number;
}

/** A family of one's own, from the loss of one row. */
export function customFamily(parts: CustomFamily): Family {
  checkOptionNames("customFamily", parts, ["name", "loss", "slope", "curvature", "mean"]);
  for (const name of ["loss", "slope", "curvature"] as const) {
    if (typeof parts[name] !== "function")
      throw failure("bad-option", `customFamily needs ${name}, a function of y and eta`, TypeError);
  }
  return assembleFamily({
    name: parts.name ?? "custom",
    help: "a loss of your own",
    target: { type: "number" },
    traits: USUAL_TRAITS,
    predicts: "mean",
    measures: ["deviance", "mse", "mae", "r2"],
    classes: 1,
    spreadPower: 0,
    loss: ({ y, link, loss, slope, curvature }) => ({
      evaluate() {
        for (let i = 0; i < y.length; i++) {
          loss[i] = parts.loss(y[i], link[i]);
          slope[i] = parts.slope(y[i], link[i]);
          curvature[i] = parts.curvature(y[i], link[i]);
        }
      },
    }),
    response: (link) => link.map((eta) => parts.mean?.(eta) ?? eta),
    start: () => 0,
  });
}
