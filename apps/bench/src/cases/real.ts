import type { Case } from "../types.js";
import { on } from "./paths.js";

const family = "binomial";

/** Unlike seeded normal columns, these have dependent indicators, heavy tails, rare levels and nearly separable classes. */
export const REAL: Case[] = [
  on({ name: "ames" }, { folds: 10 }),
  on({ name: "hitters" }, { folds: 10 }),
  on({ name: "concrete-cubic" }),
  on({ name: "california-hinges" }),
  on({ name: "bike", family: "poisson" }),
  on({ name: "heart", family }, { folds: 10 }),
  on({ name: "spam", family }),
  on({ name: "adult", family }),
  on({ name: "churn-hinges", family }),
  on({ name: "vehicle", family: "multinomial", classes: 4 }),
  on({ name: "golub", family }, { l1Ratio: 0.5 }),
  on({ name: "a9a", family }),
  on({ name: "sms", family }),
];
