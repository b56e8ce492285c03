import type { Case, DataSpec } from "../types.js";
import { on } from "./paths.js";

const TALL = { n: 10_000, p: 100, design: "ar", rho: 0.5 } as const;
const WIDE = { n: 200, p: 2_000, design: "equi", rho: 0.3 } as const;

function tallAndWide(name: string, target: Pick<DataSpec, "family" | "classes">): Case[] {
  return [on({ name: `${name}-tall`, ...TALL, ...target }), on({ name: `${name}-wide`, ...WIDE, ...target })];
}

export const FAMILIES: Case[] = [
  ...tallAndWide("cox", { family: "cox" }),
  ...tallAndWide("tweedie", { family: "tweedie" }),
  ...tallAndWide("negbin", { family: "negative-binomial" }),
  ...tallAndWide("targets", { family: "several", classes: 5 }),
  on({ name: "quantile", ...TALL, n: 5_000, family: "quantile" }, { pathPeer: "quantreg" }),
];
