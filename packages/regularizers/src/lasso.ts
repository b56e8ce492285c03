import { checkOptionNames } from "@shrinkfit/core";
import { type PenaltyKind, traits } from "./kind.js";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/**
 * λ·Σ|βⱼ| (Tibshirani, 1996). A `budget` bounds Σ|βⱼ|.
 *
 * @example
 * fit(x, y, { penalty: lasso(), lambda: 0.1 });
 */
export function lasso(options: Record<string, never> = {}): Penalty {
  checkOptionNames("lasso", options, []);
  return described({ kind: "lasso" }, mixture(1, 0), { cost: Math.abs });
}

export const LASSO: PenaltyKind<Record<never, never>, "lasso"> = {
  name: "lasso",
  label: "Lasso",
  help: "Shrinks every coefficient, and drops the terms that matter least.",
  parameters: {},
  traits: traits({ convex: true, sparse: true, budget: true }),
  on: () => lasso(),
};
