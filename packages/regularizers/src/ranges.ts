import type { NumberRange } from "@shrinkfit/core";

export const SHARE: NumberRange = { description: "from 0 to 1", includes: (value) => value >= 0 && value <= 1 };

export function above(bound: number): NumberRange {
  return { description: `above ${bound}`, includes: (value) => value > bound };
}
