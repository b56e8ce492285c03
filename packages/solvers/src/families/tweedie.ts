import { exp } from "@shrinkfit/linalg/internal";
import { defineFamily, type FamilyMaker, NOT_NEGATIVE } from "./kind.js";

export interface TweedieParameters {
  /** The variance grows as the mean to this power, between 1 (Poisson) and 2 (gamma). 1.5 by default. */
  power: number;
}

/**
 * μ^(2−q)/(2−q) + y·μ^(1−q)/(q−1), less its least value, with μ = e^η and the power q. It suits amounts that are often
 * exactly 0, such as the cost of claims (Jørgensen, 1987).
 *
 * @example
 * fit(x, costs, { family: tweedie({ power: 1.6 }), lambda: 0.1 });
 */
export const tweedie: FamilyMaker<"tweedie", TweedieParameters> = defineFamily({
  name: "tweedie",
  help: "an amount that is often 0",
  target: { type: "number", domain: NOT_NEGATIVE },
  link: "log",
  traits: { dispersed: true, exposure: true },
  predicts: "mean",
  ratio: "mean ratio",
  measures: ["deviance", "mse", "mae", "r2"],
  parameters: {
    power: {
      default: 1.5,
      range: { description: "above 1 and below 2", includes: (power) => power > 1 && power < 2 },
      help: "The variance grows as the mean to this power: near 1 as for counts, near 2 as for gamma.",
    },
  },
  spreadPower: ({ power }) => power / 2,
  bind({ y, link, loss, slope, curvature, space }, { power }) {
    const [up, down] = [2 - power, power - 1];
    const least = y.map((amount) => amount && amount ** up / (up * down));
    return {
      evaluate() {
        for (let i = 0; i < y.length; i++) {
          slope[i] = up * link[i];
          curvature[i] = -down * link[i];
        }
        exp(slope, space.threads);
        exp(curvature, space.threads);
        for (let i = 0; i < y.length; i++) {
          const rising = slope[i];
          const falling = y[i] * curvature[i];
          loss[i] = rising / up + falling / down - least[i];
          slope[i] = rising - falling;
          curvature[i] = up * rising + down * falling;
        }
      },
    };
  },
});
