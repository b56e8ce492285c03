import { readParameters } from "@shrinkfit/core";
import { type PenaltyKind, traits } from "./kind.js";
import { described, type Penalty } from "./penalty.js";

/** λ·(number of non-zero βⱼ) + ridge·Σβⱼ²/2. The ridge term, 0 by default, does not scale with λ. */
export function l0(options: { ridge?: number } = {}): Penalty {
  const { ridge } = readParameters<{ ridge: number }>("l0", L0.parameters, options);
  return described(
    { kind: "l0", ridge },
    {
      value: (beta, lambda) => (beta === 0 ? 0 : lambda + 0.5 * ridge * beta * beta),
      prox: (point, step, lambda) => {
        const shrink = 1 + step * ridge;
        return point * point > 2 * step * lambda * shrink ? point / shrink : 0;
      },
      threshold: (lambda, curvature) => Math.sqrt(2 * lambda * (curvature + ridge)),
      slope: (beta) => ridge * beta,
      curvature: () => ridge,
      concavity: Infinity,
    },
  );
}

export const L0: PenaltyKind<{ ridge: number }, "l0"> = {
  name: "l0",
  label: "L0",
  help: "Charges λ for each term that is kept, and shrinks none.",
  parameters: {
    ridge: {
      option: "l0Ridge",
      help: "A ridge term that does not scale with λ.",
      range: { description: "of at least 0", includes: (value) => value >= 0 },
      default: 0,
    },
  },
  traits: traits({ sparse: true }),
  on: (_terms, { ridge }) => l0({ ridge }),
};
