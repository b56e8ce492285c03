import { checkOptionNames } from "@shrinkfit/linalg";
import { defineFamily, type Family } from "./family.js";

export interface CustomFamily {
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
    if (typeof parts[name] !== "function") throw new TypeError(`customFamily needs ${name}, a function of y and eta`);
  }
  return defineFamily({
    name: parts.name ?? "custom",
    classes: 1,
    evaluate({ y, link, loss, slope, curvature }) {
      for (let i = 0; i < y.length; i++) {
        loss[i] = parts.loss(y[i], link[i]);
        slope[i] = parts.slope(y[i], link[i]);
        curvature[i] = parts.curvature(y[i], link[i]);
      }
    },
    response: (link) => link.map((eta) => parts.mean?.(eta) ?? eta),
    start: () => 0,
  });
}
