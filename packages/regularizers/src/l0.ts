import { checkNumber, checkOptionNames } from "@shrinkfit/linalg";
import { described, type Penalty } from "./penalty.js";

/** λ·(number of non-zero βⱼ) + ridge·Σβⱼ²/2. The ridge term, 0 by default, does not scale with λ. */
export function l0(options: { ridge?: number } = {}): Penalty {
  checkOptionNames("l0", options, ["ridge"]);
  const ridge = checkNumber("l0's ridge", options.ridge ?? 0, "of at least 0", (value) => value >= 0);
  return described(
    { kind: "l0", ridge },
    {
      value: (beta, lambda) => (beta === 0 ? 0 : lambda + 0.5 * ridge * beta * beta),
      prox: (point, step, lambda) => {
        const shrink = 1 + step * ridge;
        return point * point > 2 * step * lambda * shrink ? point / shrink : 0;
      },
      threshold: (lambda, curvature) => Math.sqrt(2 * lambda * (curvature + ridge)),
      slope: (beta) => ridge * beta,
      curvature: () => ridge,
      concavity: Infinity,
    },
  );
}
