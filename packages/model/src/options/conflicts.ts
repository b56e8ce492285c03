import { hasClasses } from "../data/target.js";
import type { FamilyName, ModelOptions, PenaltyName, SelectOptions, SplitName } from "../types/options.js";
import { listSettings, penaltiesOf } from "./settings.js";

type Name = keyof ModelOptions;

const SPLITTING: Name[] = ["split", "folds", "repeats", "testShare", "foldColumn", "groupColumn", "timeColumn"];
const DIFFERENCES: PenaltyName[] = ["first-differences", "second-differences"];
const QUADRATIC: PenaltyName[] = ["ridge", "odd-powers", ...DIFFERENCES];

const OWNERS: [Name, PenaltyName[]][] = [
  ["l1Ratio", ["elastic-net"]],
  ["gamma", ["mcp", "scad"]],
  ["l0Ridge", ["l0"]],
  ["relax", ["relaxed-lasso"]],
  ["size", ["best-subset"]],
  ["budget", ["lasso", "ridge"]],
];

function leavesAChoice(options: ModelOptions): boolean {
  const open = (options.lambda ?? options.budget ?? options.size) === undefined || listSettings(options).length > 1;
  return open || (penaltiesOf(options).includes("relaxed-lasso") && options.relax === undefined);
}

/** Whether the options say how to divide the rows. */
export function asksForFolds(options: ModelOptions): boolean {
  return SPLITTING.some((name) => options[name]);
}

/** Whether something must be chosen, or the options ask for a score. */
export function needsAssessment(options: ModelOptions): boolean {
  const asks = asksForFolds(options) || Boolean(options.measure ?? options.criterion);
  return leavesAChoice(options) || (asks && options.folds !== 0);
}

/** A column or a share that only one splitter takes is enough to choose it. */
export function splitOf(options: ModelOptions, family: FamilyName): SplitName {
  if (options.split) return options.split;
  if (options.groupColumn !== undefined) return "grouped";
  if (options.timeColumn !== undefined) return "time-ordered";
  if (options.testShare !== undefined) return "hold-out";
  return hasClasses(family) ? "stratified" : "k-fold";
}

function refuse(options: ModelOptions, names: readonly Name[], beside: string, reason: string): void {
  const name = names.find((option) => options[option] !== undefined && options[option] !== false);
  if (name) throw new Error(`\`${name}\` cannot go with ${beside}: ${reason}`);
}

function checkPenalties(options: ModelOptions, family: FamilyName): void {
  const penalties = penaltiesOf(options);
  const uses = (...names: PenaltyName[]): boolean => penalties.some((penalty) => names.includes(penalty));
  const named = `\`penalty: ${penalties}\``;
  for (const [name, owners] of OWNERS) {
    if (!uses(...owners)) refuse(options, [name], named, `it belongs to ${owners.join(" and ")}`);
  }
  if (family !== "huber") refuse(options, ["huberDelta"], `the ${family} family`, "it belongs to huber");
  if (family === "multinomial")
    refuse(options, ["offset"], "the multinomial family", "adding it to every class changes nothing");
  if (uses("group-lasso")) refuse(options, ["lower", "upper"], named, "a group shrinks as one");
  if (options.lambda !== undefined) refuse(options, ["lambdas", "budget"], "`lambda`", "each of them sets λ");
  if (options.budget !== undefined) {
    refuse(options, ["lambdas"], "`budget`", "each of them sets λ");
    if (listSettings(options).length > 1) throw new Error("`budget` needs a single degree and penalty, not a search");
  }
  if (uses(...DIFFERENCES)) refuse(options, ["filter"], named, "the terms that it keeps are no longer neighbours");
  if (uses("best-subset")) {
    if (family !== "gaussian")
      throw new Error(`best-subset is for the gaussian family, not ${family}; try \`penalty: l0\``);
    refuse(
      options,
      ["lambda", "lambdas", "penaltyFactors", "lower", "upper"],
      named,
      "it is least squares on `size` terms",
    );
  }
  if ((options.method ?? "newton") === "newton") {
    refuse(options, ["iterations", "earlyStopping"], "the newton method", "choose a gradient method with `method`");
  } else if (uses("best-subset", "relaxed-lasso")) {
    refuse(options, ["method"], named, "it does not minimize one penalized objective");
  } else if (options.method === "gradient-descent" && !penalties.every((penalty) => QUADRATIC.includes(penalty))) {
    refuse(options, ["method"], named, "gradient-descent needs a smooth penalty; use subgradient, ista or fista");
  }
}

function checkSplit(options: ModelOptions, family: FamilyName): void {
  if (options.foldColumn !== undefined) {
    const others = SPLITTING.filter((name) => name !== "foldColumn");
    refuse(options, others, "`foldColumn`", "the column gives the folds");
  }
  const split = splitOf(options, family);
  const takes: [Name, SplitName[]][] = [
    ["groupColumn", ["grouped"]],
    ["timeColumn", ["time-ordered"]],
    ["testShare", ["hold-out"]],
    ["repeats", ["k-fold", "stratified"]],
    ["folds", ["k-fold", "stratified", "grouped", "time-ordered"]],
  ];
  for (const [name, splits] of takes) {
    if (!splits.includes(split)) refuse(options, [name], `a ${split} split`, `it is for ${splits.join(", ")}`);
  }
  if (split === "hold-out" && options.rule === "1se")
    refuse(options, ["rule"], "a hold-out split", "one score has no standard error");
  if (split === "grouped" && options.groupColumn === undefined) throw new Error("a grouped split needs `groupColumn`");
  if (split === "stratified" && !hasClasses(family)) {
    throw new Error(`a stratified split needs classes, but the family is ${family}`);
  }
}

function checkCriterion(options: ModelOptions, family: FamilyName): void {
  const { criterion = "cv" } = options;
  if (options.folds === 0 && criterion === "cv" && leavesAChoice(options)) {
    throw new Error("`folds: 0` leaves nothing to choose by; give `lambda` and a single setting, or a `criterion`");
  }
  if ((options.measure === "auc" || options.measure === "misclassification") && !hasClasses(family)) {
    throw new Error(`\`measure: ${options.measure}\` needs classes, but the family is ${family}`);
  }
  if (criterion === "cv") return;
  const named = `\`criterion: ${criterion}\``;
  if (!options.nested && options.folds !== 0)
    refuse(options, criterion === "loo" ? SPLITTING : [...SPLITTING, "measure"], named, "it uses no folds");
  if (options.rule === "1se" && criterion !== "loo") refuse(options, ["rule"], named, "it has no standard error");
  const penalties = penaltiesOf(options);
  if (penalties.includes("relaxed-lasso") && options.relax === undefined) {
    throw new Error(`the blend of relaxed-lasso is chosen by cross-validation; with ${named}, give \`relax\``);
  }
  if (criterion !== "loo" && criterion !== "gcv") return;
  if (family !== "gaussian" || !penalties.every((penalty) => QUADRATIC.includes(penalty))) {
    throw new Error(
      `${named} has a closed form only for gaussian fits with ${QUADRATIC.join(", ")}; use \`split: leave-one-out\``,
    );
  }
  refuse(options, ["lower", "upper"], named, "bounds have no closed form");
  refuse(options, ["filter"], named, "the filter would have seen each row that is left out");
}

/** Refuses options that make no sense together, and says why. */
export function checkConflicts(options: ModelOptions, family: FamilyName): void {
  checkPenalties(options, family);
  checkSplit(options, family);
  checkCriterion(options, family);
}

/** Refuses options that `selectFeatures` could not act on. */
export function checkSelection(options: SelectOptions): void {
  const flat = penaltiesOf(options).find((penalty) => QUADRATIC.includes(penalty) || penalty === "best-subset");
  if (flat || listSettings(options).some(({ l1Ratio }) => l1Ratio === 0)) {
    throw new Error(
      `terms are ranked by the λ at which they enter, so the penalty must be one such as lasso, not ${flat ?? "an elastic net without L1"}`,
    );
  }
  refuse(options, ["nested", "method", "details"], "a selection", "it belongs to a fit");
  refuse(options, ["filter"], "a selection", "every term is ranked; choose the filter with `rankBy`");
  if ((options.wrapper ?? "forward") !== "forward" && options.maxFeatures !== undefined) {
    throw new Error("`maxFeatures` is for `wrapper: forward`");
  }
}
