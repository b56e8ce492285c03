import { type Failure, failure, type Message, text } from "@shrinkfit/core";
import { PENALTY_KINDS, type PenaltyTraits } from "@shrinkfit/regularizers/internal";
import { FAMILY_KINDS, familyKind } from "@shrinkfit/solvers/internal";
import type { FamilyName, ModelOptions, SelectOptions, SplitName } from "../types/options.js";
import { MODEL_OPTIONS } from "./index.js";
import { listSettings, penaltiesOf, penaltyKindsOf } from "./settings.js";

type Name = keyof ModelOptions;

const SPLITTING: Name[] = ["split", "folds", "repeats", "testShare", "foldColumn", "groupColumn", "timeColumn"];

const named = (option: string, value?: unknown): Message => [{ option, value: value?.toString() }];
const conflict = (message: Message): Failure => failure("conflicting-options", message);
const hasClasses = (family: FamilyName): boolean => familyKind(family).target.type === "class";
const canStratify = (family: FamilyName): boolean => familyKind(family).target.type !== "number";

/** Whether any of the penalties that are tried has this trait. */
function uses(options: ModelOptions, trait: keyof PenaltyTraits): boolean {
  return penaltyKindsOf(options).some(({ traits }) => traits[trait]);
}

const allQuadratic = (options: ModelOptions): boolean =>
  penaltyKindsOf(options).every(({ traits }) => traits.quadratic);
const choosesBlend = (options: ModelOptions): boolean => uses(options, "relaxed") && options.relax === undefined;

function leavesAChoice(options: ModelOptions): boolean {
  const open = (options.lambda ?? options.budget ?? options.size) === undefined || listSettings(options).length > 1;
  return open || choosesBlend(options);
}

/** Whether the options say how to divide the rows. */
export function asksForFolds(options: ModelOptions): boolean {
  return SPLITTING.some((name) => options[name]);
}

/** Whether something must be chosen, or the options ask for a score. */
export function needsAssessment(options: ModelOptions): boolean {
  const choosesCutoff = typeof options.cutoff === "string";
  const asks = asksForFolds(options) || Boolean(options.measure ?? options.criterion) || choosesCutoff;
  return leavesAChoice(options) || (asks && options.folds !== 0);
}

/** A column or a share that only one splitter takes is enough to choose it. */
export function splitOf(options: ModelOptions, family: FamilyName): SplitName {
  if (options.split) return options.split;
  if (options.groupColumn !== undefined) return "grouped";
  if (options.timeColumn !== undefined) return "time-ordered";
  if (options.testShare !== undefined) return "hold-out";
  return canStratify(family) ? "stratified" : "k-fold";
}

function refuse(
  options: ModelOptions,
  names: readonly Name[],
  beside: Message | string,
  reason: Message | string,
): void {
  const option = names.find((name) => options[name] !== undefined && options[name] !== false);
  if (option) throw conflict(text`${{ option }} cannot go with ${beside}: ${reason}`);
}

function checkOwners(options: ModelOptions, family: FamilyName): void {
  const chosen = { family: [family], penalty: penaltiesOf(options) };
  for (const [name, { appliesTo }] of Object.entries(MODEL_OPTIONS)) {
    if (!appliesTo || chosen[appliesTo.option].some((kind) => appliesTo.names.includes(kind))) continue;
    const beside = appliesTo.option === "family" ? `the ${family} family` : named("penalty", chosen.penalty);
    refuse(options, [name as Name], beside, `it belongs to ${appliesTo.names.join(" and ")}`);
  }
}

/** What has a meaning only for a target of one number or class in each row. */
function checkTarget(options: ModelOptions, family: FamilyName): void {
  const several = [options.target].flat().length > 1;
  const { measures, target, traits } = familyKind(family);
  const beside = several ? "several targets" : `the ${family} family`;
  if (several) refuse(options, ["offset", "logTarget", "lower", "upper"], beside, "each target has units of its own");
  if (several && (options.criterion === "loo" || options.criterion === "gcv"))
    refuse(options, ["criterion"], beside, "its closed form is for one");
  if (several || target.type === "survival") {
    if (uses(options, "bySize")) refuse(options, ["penalty"], beside, "a best subset is least squares on one target");
  }
  const byGradient = (options.method ?? "newton") !== "newton";
  if (byGradient && (several || !traits.rowwise || !traits.curved))
    refuse(options, ["method"], beside, "the gradient methods need one smooth loss for each row");
  const { measure = "deviance" } = options;
  const owners = FAMILY_KINDS.filter((kind) => kind.measures.includes(measure)).map(({ name }) => name);
  const general = measure === "deviance" || (target.type !== "survival" && familyKind().measures.includes(measure));
  if (!general && !measures.includes(measure)) {
    throw conflict(text`${named("measure", measure)} is for ${owners.join(", ")}, but the family is ${family}`);
  }
}

function checkPenalties(options: ModelOptions, family: FamilyName): void {
  const { link, traits } = familyKind(family);
  const penalty = named("penalty", penaltiesOf(options));
  if (link === "softmax")
    refuse(options, ["offset"], `the ${family} family`, "adding it to every class changes nothing");
  if (uses(options, "blocks")) refuse(options, ["lower", "upper"], penalty, "a group shrinks as one");
  if (options.lambda !== undefined) {
    refuse(options, ["lambdas", "budget", "pickLambda"], named("lambda"), "each of them sets λ");
  }
  if (options.budget !== undefined) {
    refuse(options, ["lambdas", "pickLambda"], named("budget"), "each of them sets λ");
    if (listSettings(options).length > 1) {
      throw conflict(text`${named("budget")} needs a single degree and penalty, not a search`);
    }
  }
  if (uses(options, "ordered"))
    refuse(options, ["filter"], penalty, "the terms that it keeps are no longer neighbours");
  const subset = penaltyKindsOf(options).find((kind) => kind.traits.bySize);
  if (!subset) return;
  if (!traits.quadratic) {
    throw conflict(text`${subset.name} is for the gaussian family, not ${family}; try ${named("penalty", "l0")}`);
  }
  const reason = text`it is least squares on ${named("size")} terms`;
  refuse(options, ["lambda", "lambdas", "penaltyFactors", "lower", "upper"], penalty, reason);
}

function checkMethod(options: ModelOptions): void {
  const penalty = named("penalty", penaltiesOf(options));
  if ((options.method ?? "newton") === "newton") {
    const reason = text`choose a gradient method with ${named("method")}`;
    refuse(options, ["iterations", "earlyStopping"], "the newton method", reason);
  } else if (uses(options, "bySize") || uses(options, "relaxed")) {
    refuse(options, ["method"], penalty, "it does not minimize one penalized objective");
  } else if (options.method === "gradient-descent" && !allQuadratic(options)) {
    refuse(options, ["method"], penalty, "gradient-descent needs a smooth penalty; use subgradient, ista or fista");
  }
}

function checkSplit(options: ModelOptions, family: FamilyName): void {
  if (options.foldColumn !== undefined) {
    const others = SPLITTING.filter((name) => name !== "foldColumn");
    refuse(options, others, named("foldColumn"), "the column gives the folds");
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
  if (split === "grouped" && options.groupColumn === undefined) {
    throw conflict(text`a grouped split needs ${named("groupColumn")}`);
  }
  if (split === "stratified" && !canStratify(family)) {
    throw conflict(text`a stratified split needs classes, but the family is ${family}`);
  }
}

function checkCriterion(options: ModelOptions, family: FamilyName): void {
  const { criterion = "cv" } = options;
  if (options.folds === 0 && criterion === "cv" && leavesAChoice(options)) {
    throw conflict(
      text`${named("folds", 0)} leaves nothing to choose by; give ${named("lambda")} and a single setting, or a ${named("criterion")}`,
    );
  }
  if ((options.measure === "auc" || options.measure === "misclassification") && !hasClasses(family)) {
    throw conflict(text`${named("measure", options.measure)} needs classes, but the family is ${family}`);
  }
  if (criterion === "cv") return;
  const chosen = named("criterion", criterion);
  if (!options.nested && options.folds !== 0)
    refuse(options, criterion === "loo" ? SPLITTING : [...SPLITTING, "measure"], chosen, "it uses no folds");
  if (options.rule === "1se" && criterion !== "loo") refuse(options, ["rule"], chosen, "it has no standard error");
  if (choosesBlend(options)) {
    throw conflict(
      text`the blend of relaxed-lasso is chosen by cross-validation; with ${chosen}, give ${named("relax")}`,
    );
  }
  if (criterion !== "loo" && criterion !== "gcv") return;
  if (!familyKind(family).traits.quadratic || !allQuadratic(options)) {
    const suited = PENALTY_KINDS.filter(({ traits }) => traits.quadratic).map(({ name }) => name);
    throw conflict(
      text`${chosen} has a closed form only for gaussian fits with ${suited.join(", ")}; use ${named("split", "leave-one-out")}`,
    );
  }
  refuse(options, ["lower", "upper"], chosen, "bounds have no closed form");
  refuse(options, ["filter"], chosen, "the filter would have seen each row that is left out");
}

function checkAuto(options: ModelOptions): void {
  if (!options.auto) return;
  const auto = named("auto");
  const remedy = text`name ${named("curves")} and ${named("pairs")} in its place`;
  const isSet = (name: Name): boolean => String(options[name]) !== String(MODEL_OPTIONS[name].default);
  const unusual = (names: Name[]): Name[] => names.filter(isSet);
  refuse(options, unusual(["degree", "degrees", "interactions", "filter"]), auto, "it chooses the terms itself");
  refuse(
    options,
    unusual(["criterion", "method", "budget", "nested"]),
    auto,
    text`it chooses by cross-validation; ${remedy}`,
  );
  if (options.folds === 0) throw conflict(text`${named("folds", 0)} leaves ${auto} nothing to choose by`);
  if (options.standardize === false) throw conflict(text`${auto} scales its terms itself; ${remedy}`);
  if (listSettings(options).length > 1) throw conflict(text`${auto} takes a single penalty, not a search`);
  if ((["grouped", "ordered", "bySize"] as const).some((trait) => uses(options, trait))) {
    throw conflict(text`${auto} cannot go with ${named("penalty", penaltiesOf(options))}; ${remedy}`);
  }
}

/** Refuses options that make no sense together, and says why. */
export function checkConflicts(options: ModelOptions, family: FamilyName): void {
  checkOwners(options, family);
  checkAuto(options);
  checkPenalties(options, family);
  checkMethod(options);
  checkSplit(options, family);
  checkCriterion(options, family);
  checkTarget(options, family);
}

/** Refuses options that `selectFeatures` could not act on. */
export function checkSelection(options: SelectOptions): void {
  const flat = penaltyKindsOf(options).find(({ traits }) => !traits.sparse)?.name;
  if (flat || listSettings(options).some(({ l1Ratio }) => l1Ratio === 0)) {
    throw conflict(
      text`terms are ranked by the λ at which they enter, so the penalty must be one such as lasso, not ${flat ?? "an elastic net without L1"}`,
    );
  }
  const ofFit: Name[] = ["nested", "method", "details", "auto", "cutoff", "confidence", "pickLambda"];
  refuse(options, ofFit, "a selection", "it belongs to a fit");
  refuse(options, ["filter"], "a selection", text`every term is ranked; choose the filter with ${named("rankBy")}`);
  if ((options.wrapper ?? "forward") !== "forward" && options.maxFeatures !== undefined) {
    throw conflict(text`${named("maxFeatures")} is for ${named("wrapper", "forward")}`);
  }
}
