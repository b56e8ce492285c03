import type { Model, Residuals } from "../types/model.js";
import type { FamilyName } from "../types/options.js";
import type { Predictions } from "../types/result.js";
import { counted } from "../words.js";

/** The most residuals that a model keeps. */
const KEPT = 1000;

/** Residuals are measured in units of the spread that the family expects at that mean. */
function spread(family: FamilyName, mean: number): number {
  return family === "poisson" ? Math.sqrt(mean) : family === "gamma" ? mean : 1;
}

/** What intervals need, from targets and their held-out means. With a log target, both are logarithms. */
export function keepResiduals(family: FamilyName, y: Float64Array, means: Float64Array): Residuals | undefined {
  const sizes = y.map((value, i) => Math.abs(value - means[i]) / spread(family, means[i])).sort();
  const count = sizes.length;
  if (!Number.isFinite(sizes[count - 1])) return undefined;
  const length = Math.min(count, KEPT);
  return { count, sizes: Array.from({ length }, (_, k) => sizes[Math.floor(((k + 1) * count) / length) - 1]) };
}

/** The ⌈(n + 1)·coverage⌉-th smallest of n residuals, or the next one kept (Vovk's cross-conformal predictor). */
export function conformalRadius({ family, labels, residuals }: Model, coverage: number): number {
  if (labels) throw new Error(`\`interval\` is for numeric targets, but this is a ${family} model`);
  if (!residuals) {
    throw new Error(
      "`interval` needs out-of-fold residuals, but this model was not cross-validated; fit it with `folds`",
    );
  }
  const { count, sizes } = residuals;
  const rank = Math.ceil((count + 1) * coverage - 1e-9);
  if (rank > count) {
    const needed = counted(Math.ceil(coverage / (1 - coverage) - 1e-9), "held-out row");
    throw new Error(`an interval of ${coverage} needs at least ${needed}, but the model had ${count}`);
  }
  return sizes[Math.max(Math.ceil((rank * sizes.length) / count), 1) - 1];
}

/** The interval about each mean, which for a log target is η. */
export function intervalAbout(means: Float64Array, model: Model, radius: number): Predictions["interval"] {
  const { family, smearing } = model;
  const floor = family === "poisson" || family === "gamma" ? 0 : Number.NEGATIVE_INFINITY;
  const [lower, upper] = [-radius, radius].map((step) => {
    const edge = means.map((mean) => Math.max(mean + step * spread(family, mean), floor));
    return smearing === undefined ? edge : edge.map(Math.exp);
  });
  return { lower, upper };
}
