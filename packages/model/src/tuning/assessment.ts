import { type Notice, warning } from "@shrinkfit/core";
import type { Moments } from "@shrinkfit/linalg";
import type { AnyFit, Path, SubsetFit } from "@shrinkfit/solvers";
import { familyKind } from "@shrinkfit/solvers/internal";
import type { Curve } from "@shrinkfit/validation";
import { resolveMeasure } from "@shrinkfit/validation/internal";
import type { Recipe } from "../fitting/recipe.js";
import type { MeasureName, Progress } from "../types/options.js";
import type { Validation } from "../types/result.js";

const UNCONVERGED = warning(
  "folds-unconverged",
  "Some fits in the folds did not converge, so the curve may be inexact.",
);

export type Report = (progress: Omit<Progress, "stage">) => void;

/** How well a setting does at each λ, or at each size. */
export interface Assessment {
  curve: Omit<Validation, "index" | "score">;
  path?: Path<AnyFit>;
  /** For best subsets: the fit of a size on all rows. */
  subsetOf?(size: number): SubsetFit;
  /** The blend that the curve is for. */
  relax?: number;
  /** The held-out η of each row; NaN for a row never held out. */
  outOfFold?(index: number): Float64Array;
  /** Those of the terms and the target over all rows, where the folds were fitted from them. */
  moments?: Moments;
  /** The fold that held out each row, the last if several did, or −1. */
  foldOf?: Int32Array;
  notices: Notice[];
}

export function termsOnPath({ features, solutions }: Path<AnyFit>): number[] {
  return solutions.map(({ indices, intercepts }) =>
    intercepts.length === 1 ? indices.length : new Set(indices.map((index) => index % features)).size,
  );
}

/** The name and direction under which the recipe's measure is reported. */
export function measureOf({
  plan,
  options,
}: Pick<Recipe, "plan" | "options">): Pick<Validation, "measure" | "higherIsBetter"> {
  const { measures, traits } = familyKind(plan.target.family);
  const { name, higherIsBetter } = resolveMeasure(options.measure ?? (measures[0] as MeasureName));
  return {
    measure: name === "deviance" && traits.quadratic ? "mse" : name,
    higherIsBetter,
  };
}

/** What the fold engine found, whatever the source of its folds. */
export function assessmentOf(
  found: Curve<AnyFit>,
  recipe: Recipe,
  description: string,
  more: Partial<Assessment> = {},
): Assessment {
  const { lambdas, mean, standardError, indexMin, index1se, baseline, gainError, atEdge, path, relax } = found;
  return {
    curve: {
      criterion: "cv",
      ...measureOf(recipe),
      description,
      parameter: "lambda",
      grid: lambdas,
      mean,
      standardError,
      nonZeros: termsOnPath(path),
      indexMin,
      index1se,
      baseline,
      gainError,
      atEdge,
    },
    path,
    relax,
    ...more,
    notices: [...(more.notices ?? []), ...(found.converged ? [] : [UNCONVERGED])],
  };
}

export function validationAt({ curve }: Assessment, index: number): Validation {
  return { ...curve, index, score: { mean: curve.mean[index], standardError: curve.standardError[index] } };
}
