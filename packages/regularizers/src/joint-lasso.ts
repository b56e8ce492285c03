import { checkOptionNames } from "@shrinkfit/core";
import { type PenaltyKind, traits } from "./kind.js";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/**
 * λ·Σⱼ‖βⱼ‖₂, where βⱼ holds feature j's coefficient for every target or class (Obozinski, Taskar and Jordan, 2010). A
 * feature is in for all of them or for none. With one output it is the lasso.
 *
 * @example
 * fit(x, rowsOfTargets, { penalty: jointLasso(), lambda: 0.1 });
 */
export function jointLasso(options: Record<string, never> = {}): Penalty {
  checkOptionNames("jointLasso", options, []);
  return described({ kind: "jointLasso" }, mixture(1, 0), { joint: true });
}

export const JOINT_LASSO: PenaltyKind<Record<never, never>, "joint-lasso"> = {
  name: "joint-lasso",
  label: "Joint lasso",
  help: "Keeps or drops a term for all targets, or all classes, together.",
  parameters: {},
  traits: traits({ convex: true, sparse: true, blocks: true }),
  on: () => jointLasso(),
};
