import { exp, log } from "@shrinkfit/linalg/internal";
import { defineFamily, type FamilyMaker, NOT_NEGATIVE, type Pilot, POSITIVE } from "./kind.js";

export interface NegativeBinomialParameters {
  /** The variance is μ + μ²/θ. By default θ is estimated once, from a pilot fit. */
  theta: number;
}

/** At the upper end the family cannot be told from Poisson's. */
const THETAS = { least: 1e-3, most: 1e6 };
const BISECTIONS = 20;
const PILOT_ROUNDS = 3;

/** The derivative of ln Γ, by its recurrence and then its asymptotic series. */
function digamma(x: number): number {
  if (x < 15) return digamma(x + 1) - 1 / x;
  const r = 1 / (x * x);
  return Math.log(x) - 0.5 / x - r * (1 / 12 - r * (1 / 120 - r * (1 / 252 - r / 240)));
}

/** The θ under which these counts are likeliest, given their means. */
function likeliestTheta(y: Float64Array, means: Float64Array, weights: Float64Array): number {
  const tally = new Map<number, number>();
  for (let i = 0; i < y.length; i++) tally.set(y[i], (tally.get(y[i]) ?? 0) + weights[i]);
  let { least, most } = THETAS;
  for (let step = 0; step < BISECTIONS; step++) {
    const theta = Math.sqrt(least * most);
    const ofZero = digamma(theta);
    let score = 0;
    for (const [count, weight] of tally) score += weight * (digamma(count + theta) - ofZero);
    for (let i = 0; i < y.length; i++) {
      if (weights[i] > 0) score += weights[i] * ((means[i] - y[i]) / (means[i] + theta) - Math.log1p(means[i] / theta));
    }
    if (score > 0) least = theta;
    else most = theta;
  }
  return Number(least.toPrecision(4));
}

/** Takes turns between a lasso at the level of the noise and the likeliest θ. */
function learn({
  y,
  weights = y.map(() => 1),
  noiseLevel,
  links,
}: Pilot<NegativeBinomialParameters>): NegativeBinomialParameters {
  const mean = y.reduce((sum, count, i) => sum + weights[i] * count, 0) / weights.reduce((sum, weight) => sum + weight);
  let theta = 1;
  for (let round = 0; round < PILOT_ROUNDS; round++) {
    const spreadOfSlopes = Math.sqrt((mean * theta) / (mean + theta));
    const before = theta;
    theta = likeliestTheta(y, links({ theta }, spreadOfSlopes * noiseLevel).map(Math.exp), weights);
    if (Math.abs(theta / before - 1) < 0.1) break;
  }
  return { theta };
}

/**
 * (y + θ)·ln((μ + θ)/(y + θ)) − y·ln(μ/y), with μ = e^η. It suits counts that vary more than Poisson's do.
 *
 * @example
 * fit(x, visits, { family: negativeBinomial({ theta: 2 }), lambda: 0.1 });
 */
export const negativeBinomial: FamilyMaker<"negative-binomial", NegativeBinomialParameters> = defineFamily({
  name: "negative-binomial",
  help: "a count that varies widely",
  target: { type: "number", domain: NOT_NEGATIVE },
  link: "log",
  traits: { exposure: true },
  predicts: "mean",
  ratio: "rate ratio",
  measures: ["deviance", "mse", "mae", "r2"],
  parameters: {
    theta: {
      range: POSITIVE,
      help: "The variance is mean + mean²/theta. By default it is estimated from a pilot fit.",
    },
  },
  learn,
  learnsFromSample: true,
  // Its spread grows as Poisson's at means below θ, and as gamma's above. This is the rate at a mean of 5.
  spreadPower: ({ theta }) => 0.5 + 2.5 / (5 + theta),
  bind({ y, link, loss, slope, curvature, space }, { theta }) {
    const logY = space.copy(y);
    log(logY, space.threads);
    const inverses = y.map((count) => 1 / (count + theta));
    return {
      evaluate() {
        const means = curvature;
        means.set(link);
        exp(means, space.threads);
        for (let i = 0; i < y.length; i++) loss[i] = slope[i] = (means[i] + theta) * inverses[i];
        log(loss, space.threads);
        for (let i = 0; i < y.length; i++) {
          const error = means[i] - y[i];
          const inverse = 1 / (means[i] + theta);
          const size = y[i] + theta;
          // With a large θ the ratio is so near 1 that its rounding must be put back, as in log1p.
          const rounding = (error * inverses[i] - (slope[i] - 1)) * size * inverse;
          loss[i] = link[i] > 700 ? Infinity : size * (loss[i] + rounding) - y[i] * (link[i] - logY[i]);
          slope[i] = error * inverse * theta;
          curvature[i] = means[i] * inverse * size * theta * inverse;
        }
      },
    };
  },
});
