import { checkNumber, checkOptionNames } from "@shrinkfit/linalg";
import { softThreshold } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/** The minimax concave penalty (Zhang, 2010): λ|β| − β²/(2γ) up to |β| = γλ, and γλ²/2 beyond. γ is 3 by default. */
export function mcp(options: { gamma?: number } = {}): Penalty {
  checkOptionNames("mcp", options, ["gamma"]);
  const gamma = checkNumber("mcp's gamma", options.gamma ?? 3, "above 1", (value) => value > 1);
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
