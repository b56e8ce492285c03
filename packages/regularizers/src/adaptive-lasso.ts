import { type PenaltyKind, traits } from "./kind.js";
import { lasso } from "./lasso.js";

/** λ·Σ|βⱼ|/|pilot βⱼ| (Zou, 2006). */
export const ADAPTIVE_LASSO: PenaltyKind<Record<never, never>, "adaptive-lasso"> = {
  name: "adaptive-lasso",
  label: "Adaptive lasso",
  help: "A lasso that shrinks least the terms that a pilot fit found strong.",
  parameters: {},
  traits: traits({ convex: true, sparse: true, reweighted: true }),
  on: () => lasso(),
};
