import { checkOptionNames, readParameters } from "@shrinkfit/core";
import { checkGroups } from "./groups.js";
import { type PenaltyKind, traits } from "./kind.js";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";
import { L1_RATIO } from "./ranges.js";

/**
 * λ·[l1Ratio·Σ|βⱼ| + (1 − l1Ratio)·Σ √(size of g)·‖β_g‖₂] (Simon, Friedman, Hastie and Tibshirani, 2013), where
 * `groups[j]` names feature j's group. It drops whole groups, and members of those that stay. `l1Ratio` is 0.5 by default.
 *
 * @example
 * fit(x, y, { penalty: sparseGroupLasso({ groups: ["age", "city", "city"], l1Ratio: 0.5 }), lambda: 0.1 });
 */
export function sparseGroupLasso(options: { groups: ArrayLike<number | string>; l1Ratio?: number }): Penalty {
  checkOptionNames("sparseGroupLasso", options, ["groups", "l1Ratio"]);
  const { groups: given, ...rest } = options;
  const groups = checkGroups("sparseGroupLasso", given);
  const { l1Ratio } = readParameters<{ l1Ratio: number }>("sparseGroupLasso", SPARSE_GROUP_LASSO.parameters, rest);
  const blocks = l1Ratio < 1 ? { groups, l1Ratio } : {};
  return described({ kind: "sparseGroupLasso", groups, l1Ratio }, mixture(1, 0), blocks);
}

export const SPARSE_GROUP_LASSO: PenaltyKind<{ l1Ratio: number }, "sparse-group-lasso"> = {
  name: "sparse-group-lasso",
  label: "Sparse group lasso",
  help: "Drops whole columns, and single terms of the columns that stay.",
  parameters: { l1Ratio: L1_RATIO },
  traits: traits({ convex: true, sparse: true, blocks: true, grouped: true }),
  on: (terms, { l1Ratio }) => sparseGroupLasso({ groups: terms.map((term) => term.group), l1Ratio }),
};
