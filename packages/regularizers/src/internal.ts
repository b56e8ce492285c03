export { penaltyFromSpec } from "./from-spec.js";
export type { PenaltyKind, PenaltyTraits, TermInfo } from "./kind.js";
export { type NamedPenalty, PENALTY_KINDS, type PenaltyName, penaltyKind } from "./kinds.js";
