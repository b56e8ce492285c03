import { checkNumber, checkOptionNames } from "@shrinkfit/linalg";
import { defineFamily, type Family, type HuberSpec } from "./family.js";
import { gaussian } from "./gaussian.js";

/**
 * Huber's loss (1964): r²/2 for a residual r within `delta`, and delta·(|r| − delta/2) beyond. By default `delta` is
 * 1.345 robust standard deviations of the residuals of a pilot fit.
 */
export function huber(options: { delta?: number } = {}): HuberSpec {
  checkOptionNames("huber", options, ["delta"]);
  if (options.delta === undefined) return { kind: "huber" };
  return { kind: "huber", delta: checkNumber("huber's delta", options.delta, "above 0", (value) => value > 0) };
}

export function huberFamily(delta: number): Family {
  return defineFamily({
    name: "huber",
    spec: { kind: "huber", delta },
    classes: 1,
    identityLink: true,
    evaluate({ y, link, loss, slope, curvature }) {
      for (let i = 0; i < y.length; i++) {
        const error = link[i] - y[i];
        const size = Math.abs(error);
        const inside = size <= delta;
        loss[i] = inside ? 0.5 * error * error : delta * (size - 0.5 * delta);
        slope[i] = inside ? error : Math.sign(error) * delta;
        // The true 0 would leave a Newton step unbounded when few rows are inside.
        curvature[i] = inside ? 1 : (1e-3 * delta) / size;
      }
    },
    response: gaussian.response,
    start: gaussian.start,
  });
}
