import { type PenaltyKind, traits } from "./kind.js";
import { lasso } from "./lasso.js";
import { SHARE } from "./ranges.js";

/** relax·(the lasso) + (1 − relax)·(an unpenalized refit of its terms) (Hastie, Tibshirani and Tibshirani, 2020). */
export const RELAXED_LASSO: PenaltyKind<{ relax?: number }, "relaxed-lasso"> = {
  name: "relaxed-lasso",
  label: "Relaxed lasso",
  help: "Lets the lasso choose the terms, and then shrinks them less.",
  parameters: {
    relax: { help: "The blend, from 0 (the refit) to 1 (the lasso). By default it is cross-validated.", range: SHARE },
  },
  traits: traits({ convex: true, sparse: true, relaxed: true }),
  on: () => lasso(),
};
