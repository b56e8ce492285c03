import { show } from "@shrinkfit/linalg";
import { elasticNet } from "./elastic-net.js";
import { groupLasso } from "./group-lasso.js";
import { l0 } from "./l0.js";
import { lasso } from "./lasso.js";
import { mcp } from "./mcp.js";
import type { Penalty, PenaltySpec } from "./penalty.js";
import { ridge } from "./ridge.js";
import { scad } from "./scad.js";
import { tikhonov } from "./tikhonov.js";

const MAKERS = { lasso, ridge, elasticNet, tikhonov, groupLasso, mcp, scad, l0 };

/** The built-in penalty that a plain description names. */
export function penaltyFromSpec({ kind, ...options }: PenaltySpec): Penalty {
  if (!Object.hasOwn(MAKERS, kind)) {
    throw new RangeError(`unknown penalty ${show(kind)}; the penalties are ${Object.keys(MAKERS).join(", ")}`);
  }
  return MAKERS[kind](options as never);
}
