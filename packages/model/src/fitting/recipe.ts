import { type PenaltyTraits, penaltyKind } from "@shrinkfit/regularizers/internal";
import { type Layout, layOut, storageFor } from "../features/layout.js";
import type { Plan } from "../features/plan.js";
import type { Setting } from "../options/settings.js";
import type { ModelOptions } from "../types/options.js";

/** How to make the model matrix and the penalty of one setting from any rows. */
export interface Recipe {
  plan: Plan;
  setting: Setting;
  layout: Layout;
  storage: "dense" | "sparse";
  options: ModelOptions;
}

/** Refuses a matrix that would be too large, before any is made. */
export function makeRecipe(plan: Plan, setting: Setting, options: ModelOptions): Recipe {
  const layout = layOut(plan, setting.degree, options);
  return { plan, setting, layout, storage: storageFor(plan, layout), options };
}

/** What the recipe's penalty can do. */
export function traitsOf({ setting }: Pick<Recipe, "setting">): PenaltyTraits {
  return penaltyKind(setting.penalty).traits;
}

/** Least squares is expected to follow its polynomial; only a penalized one is held at the edge. */
export function extrapolates({ options }: Recipe, lambda = options.lambda): boolean {
  return options.extrapolate || lambda === 0;
}

/** Whether the terms that are kept, or their penalties, are learned from the target. */
export function learnsFromTarget(recipe: Recipe): boolean {
  return recipe.options.filter !== undefined || traitsOf(recipe).reweighted;
}

/** Whether the matrix or the penalty depends on the training rows, so that each fold needs its own. */
export function learnsFromRows(recipe: Recipe): boolean {
  const { layout } = recipe;
  const ranges =
    layout.curved.some((curved, j) => curved && !layout.ranges[j]) &&
    !(layout.basis === "monomial" && extrapolates(recipe));
  return layout.filled.includes(true) || ranges || learnsFromTarget(recipe);
}

/** The `relax` option of cross-validation. */
export function blendsOf(recipe: Recipe): true | number | undefined {
  return traitsOf(recipe).relaxed ? (recipe.options.relax ?? true) : undefined;
}
