import { checkOptionNames } from "@shrinkfit/linalg";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/** λ·Σβⱼ²/2 (Hoerl and Kennard, 1970). A `budget` bounds Σβⱼ². */
export function ridge(options: Record<string, never> = {}): Penalty {
  checkOptionNames("ridge", options, []);
  return described({ kind: "ridge" }, { ...mixture(0, 1), cost: (beta) => beta * beta });
}
