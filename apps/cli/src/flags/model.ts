import {
  BASES,
  CRITERIA,
  FAMILIES,
  FILTERS,
  type FilterName,
  MEASURES,
  METHODS,
  type ModelOptions,
  PENALTIES,
  SPLITS,
} from "@shrinkfit/model";
import type { Command } from "commander";
import { progress } from "../io/terminal.js";
import { flag, group, valuesOf } from "./define.js";
import { bound, byName, type Degrees, degrees, names, number, numbers, ranges, severalOf } from "./parsers.js";

const COLUMNS = group("Columns", [
  flag("-t, --target <column>", "the column to predict; required, except for LIBSVM"),
  flag("--drop <columns>", "columns to leave out, such as id,notes", names),
  flag("--keep <columns>", "columns to use although they look like ids or free text", names),
  flag("--categorical <columns>", "columns of numbers that are codes", names),
  flag("--weights <column>", "the weight of each row"),
  flag("--offset <column>", "a term with coefficient 1, such as log exposure"),
  flag("--missing <rule>", "what a missing cell gives; by default the mean and an indicator", [
    "mean",
    "drop",
    "error",
  ]),
  flag("--min-level-rows <n>", "pool levels in fewer rows (default: min(10, 1 + rows/100))", number),
  flag("--family <name>", "the loss; by default it follows the target", FAMILIES),
  flag("--huber-delta <d>", "where huber's loss turns linear (default: from a robust pilot fit)", number),
  flag("--log-target", "fit the logarithm, and predict in the target's units"),
]);

const FEATURES = group("Features", [
  flag("--degree <spec>", "polynomials: 3, a search such as 1..10, or one column's, such as age=3", degrees),
  flag("--interactions", "add products of columns"),
  flag("--basis <name>", "the basis of the polynomials; legendre by default", BASES),
  flag("--ranges <pairs>", "the range of a column's basis, such as age=0..100 (default: its training range)", ranges),
  flag("--extrapolate", "let polynomials continue beyond the training range"),
  flag("--filter <method>", "screen features inside each fold, with --top or --threshold", FILTERS),
  flag("--top <k>", "the filter keeps the best k features", number),
  flag("--threshold <score>", "the filter keeps features that score above this", number),
]);

const PENALTY = group("Penalty", [
  flag(
    "--penalty <names>",
    `one, or several to search over: ${PENALTIES.join(", ")} (default: lasso)`,
    severalOf(PENALTIES),
  ),
  flag("--lambda <l>", "a fixed λ, in place of cross-validation; 0 is no penalty", number),
  flag("--lambdas <list>", "the values of λ to choose from", numbers),
  flag("--budget <c>", "a bound on ‖β‖₁ (lasso) or ‖β‖₂² (ridge), in place of λ", number),
  flag("--l1-ratio <list>", "the elastic net's share of L1, or several to search over (default: 0.5)", numbers),
  flag("--gamma <g>", "the concavity of mcp and scad", number),
  flag("--l0-ridge <r>", "the ridge term of l0", number),
  flag("--relax <blend>", "relaxed-lasso's blend, from 0 (refit) to 1 (lasso) (default: cross-validated)", number),
  flag("--size <k>", "the most features of best-subset (default: cross-validated)", number),
  flag("--penalty-factors <pairs>", "multipliers of λ; age=0 leaves age free", byName),
  flag("--lower <bounds>", "the least coefficient: 0 for all, or age=0,dose=-1", bound),
  flag("--upper <bounds>", "the greatest coefficient, likewise", bound),
  flag("--no-standardize", "penalize the coefficients in the columns' own units"),
  flag("--no-intercept", "fit no intercept"),
]);

const VALIDATION = group("Choosing λ", [
  flag("--folds <k>", "the number of folds (default: 10)", number),
  flag("--rule <rule>", "take the least error (the default), or the sparsest model within one standard error", [
    "min",
    "1se",
  ]),
  flag("--measure <name>", "what is compared; deviance by default", MEASURES),
  flag("--seed <n>", "the seed of the random folds", number),
  flag("--split <name>", "how rows are held out; k-fold by default, stratified for classes", SPLITS),
  flag("--repeats <n>", "repeat k-fold with new folds", number),
  flag("--test-share <share>", "hold out this share of the rows once", number),
  flag("--fold-column <column>", "rows with the same value form a fold"),
  flag("--group-column <column>", "rows with the same value stay in one fold"),
  flag("--time-column <column>", "always test on rows later than the training rows"),
  flag("--criterion <name>", "cv by default; loo and gcv are closed forms for ridge", CRITERIA),
  flag("--nested [k]", "repeat the whole choice in k outer folds (5), for an honest error", number),
]);

const SOLVER = group("Solver", [
  flag("--threads <n>", "the most threads to use (default: every core)", number),
  flag("--tolerance <t>", "the allowed excess of the objective, as a share of the null objective", number),
  flag("--method <name>", "newton, the default, is exact; the others are for studying optimization", METHODS),
  flag("--iterations <n>", "the most steps of a gradient method (default: 1000, or 10000 for fista)", number),
  flag("--early-stopping <share>", "stop a gradient method by the loss on this share of the rows", number),
]);

export const MODEL_FLAGS = [...COLUMNS, ...FEATURES, ...PENALTY, ...VALIDATION, ...SOLVER];

/** The target may be left to the file's format. */
export type GivenOptions = Omit<ModelOptions, "target"> & { target?: string };

type ModelFlags = Omit<GivenOptions, "degree" | "filter"> & {
  degree?: Degrees;
  filter?: FilterName;
  top?: number;
  threshold?: number;
};

export function modelOptions(command: Command): GivenOptions {
  const { degree, filter: method, top, threshold, ...options } = valuesOf<ModelFlags>(command, MODEL_FLAGS);
  if ((method === undefined) !== (top === undefined && threshold === undefined)) {
    throw new Error(
      "a filter needs both --filter, and --top or --threshold; for example --filter correlation --top 20",
    );
  }
  return { ...options, ...degree, filter: method && { method, top, threshold }, onProgress: progress };
}
