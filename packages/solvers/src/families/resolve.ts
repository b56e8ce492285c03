import { show } from "@shrinkfit/linalg";
import { binomial } from "./binomial.js";
import type { Family, FamilyInput } from "./family.js";
import { gamma } from "./gamma.js";
import { gaussian } from "./gaussian.js";
import { huber, huberFamily } from "./huber.js";
import { multinomial } from "./multinomial.js";
import { poisson } from "./poisson.js";

const FIXED: Record<string, Family> = { gaussian, binomial, poisson, gamma };

export interface FamilyFacts {
  /** For `multinomial`. */
  classes?: number;
  /** For `huber` without a delta of its own. */
  delta?: () => number;
}

/** The family that a name or description stands for. */
export function resolveFamily(
  input: FamilyInput = "gaussian",
  { classes = 2, delta = () => 1 }: FamilyFacts = {},
): Family {
  if (input === "multinomial") return multinomial(classes);
  if (input === "huber") return huberFamily(delta());
  if (typeof input === "string" && Object.hasOwn(FIXED, input)) return FIXED[input];
  if (typeof input === "object" && input !== null) {
    if ("evaluate" in input) return input;
    if (input.kind === "huber") return huberFamily(huber({ delta: input.delta }).delta ?? delta());
  }
  throw new RangeError(
    `unknown family ${show(input)}; use gaussian, binomial, multinomial, poisson, gamma, huber or a customFamily`,
  );
}
