import type { Factor, ModelColumn } from "@shrinkfit/predict";
import type { LearnedColumn } from "../types/model.js";

/** A learned column as the model file has it, and a factor for each of its features. */
export function describeColumn(learned: LearnedColumn): { column: ModelColumn; factors: Factor[] } {
  const { name: column, indicator } = learned;
  const missing: Factor[] = indicator ? [{ kind: "missing", column }] : [];
  if (learned.type !== "category") {
    const value: Factor = learned.axis ? { kind: "polynomial", column, degree: 1 } : { kind: "value", column };
    return { column: learned, factors: [value, ...missing] };
  }
  const { levels, pooled, baseline, shares } = learned;
  const other: Factor[] = pooled.length > 0 ? [{ kind: "other", column }] : [];
  const factors = [
    ...levels.map((level): Factor => ({ kind: "level", column, labels: [level] })),
    ...other,
    ...missing,
  ];
  return {
    column: { name: column, type: "category", indicator, levels: [...baseline, ...levels], pools: pooled.length > 0 },
    factors: factors.map((factor, slot) => ({ ...factor, share: shares[slot] })),
  };
}
