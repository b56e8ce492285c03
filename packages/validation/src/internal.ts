// For the other Shrinkfit packages. It may change in any release.

export { isPortable, solveAside } from "./folds/aside.js";
export { chooseLambdas, estimate } from "./folds/choose.js";
export { pacer } from "./folds/in-turn.js";
export { resolveSplitter } from "./folds/plan.js";
export { scoreLinks, scoreRows } from "./folds/score-rows.js";
export { trainingMoments } from "./folds/training-moments.js";
export { MEASURE_NAMES, resolveMeasure } from "./measures/named.js";
export { type CandidateCurve, chooseCandidate } from "./search/choose-candidate.js";
export { compareCandidates, finalRequest } from "./search/compare.js";
export { entryLambdas } from "./selection/entry.js";
export { byUnits } from "./splitters/by-units.js";
