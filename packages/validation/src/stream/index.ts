// For packages that read the rows themselves.
export { checkBlends } from "../folds/plan.js";
export { shuffle } from "../splitters/deal.js";
export { crossValidateStream, MAX_FOLDS, type StreamOptions } from "./cross-validate.js";
export { type Deal, dealChunks, planDeal } from "./deal.js";
export { StreamedFolds } from "./folds.js";
export {
  addScores,
  emptyScores,
  type FoldScores,
  mergeScores,
  type ScoreRequest,
  STREAMED_MEASURES,
} from "./scores.js";
