export * from "./constructors.js";
export { firstDifferences, secondDifferences } from "./differences.js";
export { penaltyFromSpec } from "./from-spec.js";
export { softThreshold } from "./mixture.js";
export { oddPowers } from "./odd-powers.js";
export type { Penalty, PenaltySpec } from "./penalty.js";
