import type { Model, Residuals } from "@shrinkfit/predict";
import { familyOf } from "./link.js";

/** The most residuals that a model keeps. */
const KEPT = 1000;

/** What intervals need, from targets and their held-out means. With a log target, both are logarithms. */
export function keepResiduals(model: Model, y: Float64Array, means: Float64Array): Residuals | undefined {
  const power = familyOf(model).spreadPower;
  const sizes = y.map((value, i) => Math.abs(value - means[i]) / means[i] ** power).sort();
  const count = sizes.length;
  if (!Number.isFinite(sizes[count - 1])) return undefined;
  const length = Math.min(count, KEPT);
  return {
    count,
    sizes: Array.from({ length }, (_, k) => sizes[Math.floor(((k + 1) * count) / length) - 1]),
    ...(power > 0 && { power, bounds: [0, Number.MAX_VALUE] }),
  };
}
