import { readParameters } from "@shrinkfit/core";
import { type PenaltyKind, traits } from "./kind.js";
import { softThreshold } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";
import { above } from "./ranges.js";

/**
 * The smoothly clipped absolute deviation (Fan and Li, 2001): its slope is λ up to |β| = λ, and falls in a straight
 * line to 0 at γλ. γ is 3.7 by default.
 */
export function scad(options: { gamma?: number } = {}): Penalty {
  const { gamma } = readParameters<{ gamma: number }>("scad", SCAD.parameters, options);
  const concavity = 1 / (gamma - 1);
  const value = (beta: number, lambda: number): number => {
    const size = Math.min(Math.abs(beta), gamma * lambda);
    return lambda * size - 0.5 * concavity * Math.max(size - lambda, 0) ** 2;
  };
  return described(
    { kind: "scad", gamma },
    {
      value,
      prox: (point, step, lambda) => {
        const shrunk = softThreshold(point, step * lambda);
        if (step * concavity >= 1) {
          const cost = (shrunk - point) ** 2 / (2 * step) + value(shrunk, lambda);
          return cost <= value(point, lambda) ? shrunk : point;
        }
        if (Math.abs(shrunk) <= lambda) return shrunk;
        if (Math.abs(point) >= gamma * lambda) return point;
        return softThreshold(point, step * concavity * gamma * lambda) / (1 - step * concavity);
      },
      threshold: (lambda) => lambda,
      slope: (beta, lambda) =>
        Math.sign(beta) * Math.min(lambda, concavity * Math.max(gamma * lambda - Math.abs(beta), 0)),
      curvature: (beta, lambda) => (Math.abs(beta) > lambda && Math.abs(beta) < gamma * lambda ? -concavity : 0),
      concavity,
    },
  );
}

export const SCAD: PenaltyKind<{ gamma: number }, "scad"> = {
  name: "scad",
  label: "SCAD",
  help: "Like the lasso on weak terms, and fades to no shrinkage on strong ones.",
  parameters: { gamma: { help: "Coefficients above gamma times λ are not shrunk.", range: above(2), default: 3.7 } },
  traits: traits({ sparse: true }),
  on: (_terms, { gamma }) => scad({ gamma }),
};
