import type { NumberRange, Parameter } from "@shrinkfit/core";

export const SHARE: NumberRange = { description: "from 0 to 1", includes: (value) => value >= 0 && value <= 1 };

export function above(bound: number): NumberRange {
  return { description: `above ${bound}`, includes: (value) => value > bound };
}

export const EVEN_MIX: number = 0.5;
export const L1_RATIO: Parameter = {
  help: "The lasso's share of the penalty.",
  label: "Share of L1",
  searchable: true,
  range: SHARE,
  default: EVEN_MIX,
};
