import { elasticNet, lasso, type Penalty, ridge } from "@shrinkfit/regularizers";
import { legendre, polynomial, type Transform } from "@shrinkfit/transforms";
import type { Settings } from "./controls.js";

export function basisOf({ basis, degree }: Pick<Settings, "basis" | "degree">, interactions: boolean): Transform {
  const options = { degree, interactions: interactions && degree, range: [-1, 1] } as const;
  return basis === "legendre" ? legendre({ ...options, orthonormal: true }) : polynomial(options);
}

export const penalties: Record<Settings["penalty"], Penalty> = {
  ridge: ridge(),
  lasso: lasso(),
  elastic: elasticNet({ l1Ratio: 0.5 }),
};
