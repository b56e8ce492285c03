import { failure, show } from "@shrinkfit/core";
import { ADAPTIVE_LASSO } from "./adaptive-lasso.js";
import { BEST_SUBSET } from "./best-subset.js";
import { FIRST_DIFFERENCES, SECOND_DIFFERENCES } from "./differences.js";
import { ELASTIC_NET } from "./elastic-net.js";
import { GROUP_LASSO } from "./group-lasso.js";
import { JOINT_LASSO } from "./joint-lasso.js";
import type { PenaltyKind } from "./kind.js";
import { L0 } from "./l0.js";
import { LASSO } from "./lasso.js";
import { MCP } from "./mcp.js";
import { ODD_POWERS } from "./odd-powers.js";
import { RELAXED_LASSO } from "./relaxed-lasso.js";
import { RIDGE } from "./ridge.js";
import { SCAD } from "./scad.js";
import { SPARSE_GROUP_LASSO } from "./sparse-group-lasso.js";

const KINDS = [
  LASSO,
  RIDGE,
  ELASTIC_NET,
  GROUP_LASSO,
  SPARSE_GROUP_LASSO,
  JOINT_LASSO,
  MCP,
  SCAD,
  ADAPTIVE_LASSO,
  RELAXED_LASSO,
  L0,
  BEST_SUBSET,
  FIRST_DIFFERENCES,
  SECOND_DIFFERENCES,
  ODD_POWERS,
] as const;

export type PenaltyName = (typeof KINDS)[number]["name"];
export type NamedPenalty = PenaltyKind<Record<string, number | undefined>, PenaltyName>;

/** Every penalty that users can name. */
export const PENALTY_KINDS: readonly NamedPenalty[] = KINDS;

export function penaltyKind(name: string): NamedPenalty {
  const kind = PENALTY_KINDS.find((known) => known.name === name);
  if (kind) return kind;
  const names = PENALTY_KINDS.map((known) => known.name).join(", ");
  throw failure("unknown-penalty", `unknown penalty ${show(name)}; the penalties are ${names}`, RangeError);
}
