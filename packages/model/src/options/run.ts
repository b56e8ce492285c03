import { accepts } from "@shrinkfit/core";
import type { ModelOptionGroup } from "./declaration.js";

const { code, flag, oneOf, positive, share, wholeFrom } = accepts;

/** The names that `method` takes. */
export const METHODS = ["newton", "gradient-descent", "subgradient", "ista", "fista"] as const;

export const RUN_OPTIONS: ModelOptionGroup = {
  title: "Solver",
  typeName: "RunOptions",
  options: {
    threads: { label: "Threads", help: "The most threads to use. By default, every core.", accepts: wholeFrom(1) },
    tolerance: {
      label: "Tolerance",
      help: "The allowed excess of the objective, as a share of that of an intercept alone.",
      accepts: positive,
      default: 1e-7,
    },
    method: {
      label: "Method",
      help: "The solver of the final fit. newton is exact; the others are for studying optimization.",
      accepts: oneOf(METHODS),
      default: "newton",
    },
    iterations: {
      label: "Steps",
      help: "The most steps of a gradient method. By default 1,000, or 10,000 for fista.",
      accepts: wholeFrom(1),
    },
    earlyStopping: {
      label: "Early stopping",
      help: "Stops a gradient method when the loss on this held-out share of the rows stops falling.",
      accepts: share,
    },
    details: {
      label: "Details",
      help: "Also computes the path, the explanations, the diagnostics and the fitted curve.",
      accepts: { ...flag, shape: "code" },
    },
    signal: {
      label: "Signal",
      help: "Aborts the work, which then rejects with the signal's reason.",
      accepts: code("AbortSignal", "an AbortSignal", (value) => value instanceof AbortSignal),
    },
    onProgress: {
      label: "Progress",
      help: "Is told what is being done, and how much of it is done.",
      accepts: code(
        "(progress: { stage: string; done: number; total: number }) => unknown",
        "a function",
        (value) => typeof value === "function",
      ),
    },
  },
};
