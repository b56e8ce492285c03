import { readParameters } from "@shrinkfit/core";
import { type PenaltyKind, traits } from "./kind.js";
import { softThreshold } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";
import { above } from "./ranges.js";

/** The minimax concave penalty (Zhang, 2010): λ|β| − β²/(2γ) up to |β| = γλ, and γλ²/2 beyond. γ is 3 by default. */
export function mcp(options: { gamma?: number } = {}): Penalty {
  const { gamma } = readParameters<{ gamma: number }>("mcp", MCP.parameters, options);
  return described(
    { kind: "mcp", gamma },
    {
      value: (beta, lambda) => {
        const size = Math.min(Math.abs(beta), gamma * lambda);
        return size * (lambda - size / (2 * gamma));
      },
      prox: (point, step, lambda) => {
        if (step >= gamma) return Math.abs(point) > lambda * Math.sqrt(step * gamma) ? point : 0;
        return Math.abs(point) >= gamma * lambda ? point : softThreshold(point, step * lambda) / (1 - step / gamma);
      },
      threshold: (lambda) => lambda,
      slope: (beta, lambda) => Math.sign(beta) * Math.max(lambda - Math.abs(beta) / gamma, 0),
      curvature: (beta, lambda) => (Math.abs(beta) < gamma * lambda ? -1 / gamma : 0),
      concavity: 1 / gamma,
    },
  );
}

export const MCP: PenaltyKind<{ gamma: number }, "mcp"> = {
  name: "mcp",
  label: "MCP",
  help: "Drops weak terms as the lasso does, and leaves strong ones unshrunk.",
  parameters: { gamma: { help: "Coefficients above gamma times λ are not shrunk.", range: above(1), default: 3 } },
  traits: traits({ sparse: true }),
  on: (_terms, { gamma }) => mcp({ gamma }),
};
