import { checkNumber, checkOptionNames } from "@shrinkfit/core";
import { type PenaltyKind, traits } from "./kind.js";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";
import { EVEN_MIX, L1_RATIO, SHARE } from "./ranges.js";

/**
 * λ·Σ[l1Ratio·|βⱼ| + (1 − l1Ratio)·βⱼ²/(2s)] (Zou and Hastie, 2005). For a standardized gaussian or huber fit s is the
 * target's standard deviation, so that its units do not change the model; otherwise it is 1.
 *
 * @example
 * fit(x, y, { penalty: elasticNet({ l1Ratio: 0.5 }), lambda: 0.1 });
 */
export function elasticNet(options: { l1Ratio: number }): Penalty {
  checkOptionNames("elasticNet", options, ["l1Ratio"]);
  const l1Ratio = checkNumber("l1Ratio", options.l1Ratio, SHARE.description, SHARE.includes);
  return described({ kind: "elasticNet", l1Ratio }, mixture(l1Ratio, 1 - l1Ratio), {
    forTarget: (scale) => mixture(l1Ratio, (1 - l1Ratio) / scale),
  });
}

export const ELASTIC_NET: PenaltyKind<{ l1Ratio: number }, "elastic-net"> = {
  name: "elastic-net",
  label: "Elastic net",
  help: "Mixes the lasso with ridge, so that correlated terms are kept together.",
  parameters: { l1Ratio: L1_RATIO },
  traits: traits({ convex: true, sparse: true }),
  on: (_terms, { l1Ratio = EVEN_MIX }) => elasticNet({ l1Ratio }),
};
