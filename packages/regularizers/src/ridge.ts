import { checkOptionNames } from "@shrinkfit/core";
import { type PenaltyKind, traits } from "./kind.js";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/**
 * λ·Σβⱼ²/2 (Hoerl and Kennard, 1970). A `budget` bounds Σβⱼ².
 *
 * @example
 * fit(x, y, { penalty: ridge(), lambda: 0.1 });
 */
export function ridge(options: Record<string, never> = {}): Penalty {
  checkOptionNames("ridge", options, []);
  return described({ kind: "ridge" }, mixture(0, 1), { cost: (beta) => beta * beta });
}

export const RIDGE: PenaltyKind<Record<never, never>, "ridge"> = {
  name: "ridge",
  label: "Ridge",
  help: "Shrinks every coefficient, and keeps every term.",
  parameters: {},
  traits: traits({ convex: true, quadratic: true, budget: true }),
  on: () => ridge(),
};
