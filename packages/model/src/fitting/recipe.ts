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

/** Least squares is expected to follow its polynomial; only a penalized one is held at the edge. */
export function extrapolates({ options }: Recipe, lambda = options.lambda): boolean {
  return options.extrapolate || lambda === 0;
}

/** Whether the terms that are kept, or their penalties, are learned from the target. */
export function learnsFromTarget({ setting, options }: Recipe): boolean {
  return options.filter !== undefined || setting.penalty === "adaptive-lasso";
}

/** Whether the matrix or the penalty depends on the training rows, so that each fold needs its own. */
export function learnsFromRows(recipe: Recipe): boolean {
  const { plan, layout } = recipe;
  const fills = plan.columns.some(({ type, indicator }) => indicator && type !== "category");
  const ranges =
    layout.curved.some((curved, j) => curved && !layout.ranges[j]) &&
    !(layout.basis === "monomial" && extrapolates(recipe));
  return fills || ranges || learnsFromTarget(recipe);
}

/** The `relax` option of cross-validation. */
export function blendsOf({ setting, options }: Recipe): true | number | undefined {
  return setting.penalty === "relaxed-lasso" ? (options.relax ?? true) : undefined;
}
