import { checkOptionNames } from "@shrinkfit/core";
import { checkGroups } from "./groups.js";
import { type PenaltyKind, traits } from "./kind.js";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/**
 * λ·Σ √(size of g)·‖β_g‖₂ (Yuan and Lin, 2006), where `groups[j]` names feature j's group.
 *
 * @example
 * fit(x, y, { penalty: groupLasso({ groups: ["age", "city", "city"] }), lambda: 0.1 });
 */
export function groupLasso(options: { groups: ArrayLike<number | string> }): Penalty {
  checkOptionNames("groupLasso", options, ["groups"]);
  const groups = checkGroups("groupLasso", options.groups);
  return described({ kind: "groupLasso", groups }, mixture(1, 0), { groups });
}

export const GROUP_LASSO: PenaltyKind<Record<never, never>, "group-lasso"> = {
  name: "group-lasso",
  label: "Group lasso, by column",
  help: "Keeps or drops all the terms of a column together.",
  parameters: {},
  traits: traits({ convex: true, sparse: true, blocks: true, grouped: true }),
  on: (terms) => groupLasso({ groups: terms.map((term) => term.group) }),
};
