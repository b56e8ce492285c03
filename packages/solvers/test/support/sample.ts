import { penaltyFromSpec } from "@shrinkfit/regularizers";
import { seeded, sum, tabulate } from "../../../linalg/test/support/random.js";

export const FAMILIES = [
  "gaussian",
  "binomial",
  "multinomial",
  "poisson",
  "gamma",
  "huber",
  "tweedie",
  "negative-binomial",
];

/** Each draws y given η. The first rows make sure that every class occurs, and a count above 0. */
const TARGETS = {
  gaussian: (eta, { normal }) => 3 + eta + normal(),
  huber: (eta, { normal, uniform }) => 3 + eta + normal() / Math.sqrt(uniform()),
  binomial: (eta, { uniform }, i) => (i < 2 ? i : Number(uniform() < 1 / (1 + Math.exp(-eta)))),
  multinomial: (eta, { normal }, i) => (i < 3 ? i : Math.max(0, Math.min(2, Math.round(1 + eta + normal())))),
  poisson: (eta, { uniform }, i) => Number(i === 0) + Math.floor(-Math.exp(eta) * Math.log(uniform())),
  "negative-binomial": (eta, random, i) => TARGETS.poisson(eta, random, i),
  tweedie: (eta, random, i) => (i > 0 && random.uniform() < 0.3 ? 0 : TARGETS.gamma(eta, random)),
  quantile: (eta, random) => TARGETS.huber(eta, random),
  cox: (eta, { uniform }) => Math.ceil(-8 * Math.exp(-eta) * Math.log(uniform())),
  gamma: (eta, { uniform }) => -Math.exp(eta) * Math.log(uniform()),
};

const PARAMETERS = {
  huber: { delta: 0.8 },
  tweedie: { power: 1.3 },
  "negative-binomial": { theta: 2.5 },
  quantile: { tau: 0.7 },
  cox: { ties: "efron" },
};

/** Equally correlated columns, of which the first five matter. `density` is the share of entries that are not 0. */
export function sample({ family = "gaussian", rows = 40, columns = 6, correlation = 0.3, density = 1, seed = 1 } = {}) {
  const random = seeded(seed);
  const { normal, uniform } = random;
  const x = tabulate(rows, () => {
    const common = Math.sqrt(correlation) * normal();
    return tabulate(columns, () => (uniform() < density ? 0.5 + common + Math.sqrt(1 - correlation) * normal() : 0));
  });
  const y = x.map((row, i) => {
    const eta = sum(Math.min(columns, 5), (j) => (row[j] * (-1) ** j) / (1 + j));
    return TARGETS[family](eta, random, i);
  });
  const given = PARAMETERS[family] ? { kind: family, ...PARAMETERS[family] } : family;
  if (family !== "cox") return { x, y, family: given };
  const event = y.map((_, i) => Number(i === 0 || uniform() < 0.7));
  const start = y.map((time) => (uniform() < 0.3 ? Math.floor(time * uniform()) : 0));
  return { x, y: { time: y, event, start, strata: y.map((_, i) => "ab"[i % 2]) }, family: given };
}

/** The options of `fit` for a problem, whose penalty is a plain description. */
export function optionsOf({ x: _x, y: _y, penalty, ...options }) {
  return { ...options, penalty: penalty && penaltyFromSpec(penalty) };
}
