import type { Solution } from "../results.js";
import type { Scaling } from "./scaling.js";

/** A fit's numbers in the user's units. */
export type SparseCoefficients = Pick<Solution, "intercepts" | "indices" | "values">;

/**
 * Turns the intercepts of a fit to shifted columns into those of the columns as given, in place. Where adding one number
 * to all of them changes nothing, they are made to sum to 0.
 */
export function unshift(
  fit: SparseCoefficients,
  { shifts, features, coupled }: Pick<Scaling, "shifts" | "features" | "coupled">,
): SparseCoefficients {
  const { intercepts, indices, values } = fit;
  for (let k = 0, m = 0; k < intercepts.length; k++) {
    let intercept = intercepts[k];
    for (const first = k * features; m < indices.length && indices[m] < first + features; m++)
      intercept -= shifts[indices[m] - first] * values[m];
    intercepts[k] = intercept;
  }
  const common = coupled ? intercepts.reduce((sum, intercept) => sum + intercept) / intercepts.length : 0;
  for (let k = 0; k < intercepts.length; k++) intercepts[k] -= common;
  return fit;
}
