import type { Case, DataSpec } from "../types.js";

export const TALL: DataSpec = { name: "tall", n: 100_000, p: 200, design: "equi", rho: 0.5 };
export const SQUARE: DataSpec = { name: "square", n: 5_000, p: 1_000, design: "ar", rho: 0.7 };
export const WIDE: DataSpec = { name: "wide", n: 200, p: 20_000, design: "equi", rho: 0.5 };
export const LOGIT: DataSpec = { name: "logit-tall", n: 20_000, p: 200, design: "ar", rho: 0.7, family: "binomial" };
export const SPARSE: DataSpec = { name: "sparse", n: 20_000, p: 50_000, design: "text", perRow: 70 };
export const LOGIT_SPARSE: DataSpec = { ...SPARSE, name: "logit-sparse", family: "binomial" };
export const LOGIT_WIDE: DataSpec = {
  name: "logit-wide",
  n: 200,
  p: 10_000,
  design: "equi",
  rho: 0.3,
  family: "binomial",
};

/** A case that is named after its data. */
export function on(data: Case["data"], options?: Partial<Case>): Case {
  return { name: data.name, data, ...options };
}

/** The fifteen that the headline figures come from. */
export const PATHS: Case[] = [
  on({ name: "small", n: 100, p: 20, design: "ar", rho: 0.5 }, { scikit: true }),
  on(TALL, { scikit: true }),
  on(SQUARE, { scikit: true }),
  on(WIDE),
  on({ name: "wide-enet", n: 500, p: 10_000, design: "ar", rho: 0.9 }, { l1Ratio: 0.5 }),
  on({ name: "ridge", n: 2_000, p: 500, design: "equi", rho: 0.5 }, { l1Ratio: 0, scikit: true }),
  on(SPARSE),
  on(LOGIT),
  on(LOGIT_WIDE),
  on(LOGIT_SPARSE),
  on({ name: "poisson", n: 10_000, p: 200, design: "equi", rho: 0.3, family: "poisson" }),
  on({ name: "multinomial", n: 3_000, p: 100, design: "ar", rho: 0.5, family: "multinomial", classes: 5 }),
  on({ name: "cv-tall", n: 50_000, p: 200, design: "ar", rho: 0.7 }, { folds: 10, scikit: true }),
  on({ name: "cv-wide", n: 200, p: 10_000, design: "equi", rho: 0.5 }, { folds: 10 }),
  on({ name: "cv-logit", n: 5_000, p: 200, design: "ar", rho: 0.7, family: "binomial" }, { folds: 10 }),
];
