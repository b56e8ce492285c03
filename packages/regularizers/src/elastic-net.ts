import { checkNumber, checkOptionNames } from "@shrinkfit/linalg";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/**
 * λ·Σ[l1Ratio·|βⱼ| + (1 − l1Ratio)·βⱼ²/(2s)] (Zou and Hastie, 2005). For a standardized gaussian or huber fit s is the
 * target's standard deviation, so that its units do not change the model; otherwise it is 1.
 */
export function elasticNet(options: { l1Ratio: number }): Penalty {
  checkOptionNames("elasticNet", options, ["l1Ratio"]);
  const l1Ratio = checkNumber("l1Ratio", options.l1Ratio, "from 0 to 1", (value) => value >= 0 && value <= 1);
  return described(
    { kind: "elasticNet", l1Ratio },
    {
      ...mixture(l1Ratio, 1 - l1Ratio),
      forTarget: (scale) => mixture(l1Ratio, (1 - l1Ratio) / scale),
    },
  );
}
