import { failure, text } from "@shrinkfit/core";
import { type AnyFit, predictLink } from "@shrinkfit/solvers";
import { crossValidateProcedure } from "@shrinkfit/validation";
import { type Observations, someOf, targetOf } from "../data/observations.js";
import { labelsIn } from "../data/sample.js";
import type { Plan } from "../features/plan.js";
import { modelMatrix } from "../fitting/prepare.js";
import { makeFolds } from "../fitting/splits.js";
import type { ModelOptions } from "../types/options.js";
import type { FitResult } from "../types/result.js";
import { measureOf } from "./assessment.js";
import { choose } from "./choose.js";
import type { Study } from "./trial.js";

const OUTER_FOLDS = 5;

/** The outer folds keep groups whole, time in order and a column's folds, as the inner ones do. Otherwise they are random. */
function outerOptions({ roles: { group } }: Plan, { sample }: Observations, options: ModelOptions): ModelOptions {
  const { nested, split } = options;
  const units = group === undefined ? sample.rows : new Set(labelsIn(sample, group).codes).size;
  return {
    ...options,
    folds: typeof nested === "number" ? nested : Math.min(OUTER_FOLDS, units),
    split: split === "hold-out" || split === "leave-one-out" ? undefined : split,
    testShare: undefined,
    repeats: undefined,
  };
}

/** The error of the whole way of choosing and fitting, on rows that it never saw. `family` gives the loss. */
export async function nestedError(
  { plan, data }: { plan: Plan; data: Observations },
  studyOf: (training: Observations) => Study,
  { options, family }: { options: ModelOptions; family: AnyFit["family"] },
): Promise<FitResult["nested"]> {
  const { splits } = makeFolds(plan, data, outerOptions(plan, data, options));
  if (plan.roles.fold !== undefined && splits.length < 3) {
    throw failure(
      "too-few-folds",
      text`${{ option: "nested" }} needs at least 3 folds in ${{ option: "foldColumn" }}, so that 2 are left to choose by`,
    );
  }
  const procedure = async (train: Int32Array, test: Int32Array): Promise<Float64Array> => {
    const [training, held] = [someOf(data, train), someOf(data, test)];
    if (plan.target.labels && new Set(training.y).size < plan.target.labels.length) {
      throw failure(
        "class-held-out",
        text`an outer fold of ${{ option: "nested" }} holds every row of a class, so nothing could learn it; use other folds`,
      );
    }
    const choice = await choose(studyOf(training), { ...options, onProgress: undefined });
    const { trial } = choice;
    return predictLink((await trial.fit(choice)).fit, modelMatrix(trial.recipe, trial.learned, held.sample), {
      offset: held.offset,
    });
  };
  const { mean, standardError, folds } = await crossValidateProcedure(procedure, targetOf(data), {
    family,
    weights: data.weights,
    folds: () => splits,
    measure: options.measure,
    signal: options.signal,
    onProgress: (progress) => options.onProgress?.({ stage: "nested cross-validation", ...progress }),
  });
  return { mean, standardError, measure: measureOf({ plan, options }).measure, folds };
}
