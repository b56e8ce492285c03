import { text } from "@shrinkfit/core";
import type { Range } from "../file/columns.js";
import type { Model } from "../file/model.js";
import { clamp } from "../link/numbers.js";
import { badOption } from "../options.js";
import { interpolate } from "../primitives/knots.js";

/**
 * Gives a row's interval from its η, its prediction, and the sum of the spread's terms. The radius is the
 * ⌈(n + 1)·coverage⌉-th smallest of n residuals, or the next one kept (Vovk's cross-conformal predictor).
 */
export function intervals(model: Model, coverage: number): (eta: number, mean: number, noise: number) => Range {
  const { residuals, smearing } = model;
  if (!residuals) {
    const reason = text` needs out-of-fold residuals, but this model was not cross-validated; fit it with ${{ option: "folds" }}`;
    throw badOption("interval", reason);
  }
  const { count, sizes, power = 0, spread, bounds = [-Infinity, Infinity] } = residuals;
  const rank = Math.ceil((count + 1) * coverage - 1e-9);
  if (rank > count) {
    const needed = Math.ceil(coverage / (1 - coverage) - 1e-9);
    throw badOption("interval", ` of ${coverage} needs at least ${needed} held-out rows, but the model had ${count}`);
  }
  const size = sizes[Math.max(Math.ceil((rank * sizes.length) / count), 1) - 1];
  return (eta, mean, noise) => {
    const radius = size * (spread ? Math.exp(interpolate(spread.knots, spread.values, eta) + noise) : 1);
    if (smearing !== undefined) return [Math.exp(eta - radius), Math.exp(eta + radius)];
    const centre = clamp(bounds, mean);
    const reach = radius * centre ** power;
    return [clamp(bounds, centre - reach), clamp(bounds, centre + reach)];
  };
}
