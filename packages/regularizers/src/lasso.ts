import { checkOptionNames } from "@shrinkfit/linalg";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/** λ·Σ|βⱼ| (Tibshirani, 1996). A `budget` bounds Σ|βⱼ|. */
export function lasso(options: Record<string, never> = {}): Penalty {
  checkOptionNames("lasso", options, []);
  return described({ kind: "lasso" }, { ...mixture(1, 0), cost: Math.abs });
}
