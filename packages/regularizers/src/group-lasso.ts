import { checkOptionNames } from "@shrinkfit/linalg";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/** λ·Σ √(size of g)·‖β_g‖₂ (Yuan and Lin, 2006), where `groups[j]` names feature j's group. */
export function groupLasso(options: { groups: ArrayLike<number | string> }): Penalty {
  checkOptionNames("groupLasso", options, ["groups"]);
  if (typeof options.groups !== "object" || !options.groups?.length)
    throw new TypeError("groupLasso needs groups: an array with each feature's group");
  const groups = Array.from(options.groups);
  const bad = groups.findIndex((group) => typeof group !== "string" && !Number.isFinite(group));
  if (bad >= 0) throw new TypeError(`groups must hold numbers or names, but groups[${bad}] is ${groups[bad]}`);
  return described({ kind: "groupLasso", groups }, { ...mixture(1, 0), groups });
}
