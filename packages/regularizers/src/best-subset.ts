import { type PenaltyKind, traits } from "./kind.js";
import { lasso } from "./lasso.js";

/** Least squares on the `size` terms that fit best. That is a limit, not a penalty: `on` serves only to describe a fit. */
export const BEST_SUBSET: PenaltyKind<{ size?: number }, "best-subset"> = {
  name: "best-subset",
  label: "Best subset",
  help: "Least squares on the few terms that fit best together.",
  parameters: {
    size: {
      help: "The most terms to use. By default it is cross-validated.",
      range: { description: "that is whole and at least 1", includes: (size) => Number.isInteger(size) && size >= 1 },
    },
  },
  traits: traits({ bySize: true }),
  on: () => lasso(),
};
