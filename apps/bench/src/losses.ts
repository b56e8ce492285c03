import { type Job, THETA } from "./types.js";

/** Half the unit deviance of row i, given one linear predictor per class or target. */
const OF_A_ROW: Record<Exclude<Job["family"], "cox">, (y: Float64Array, links: Float64Array[], i: number) => number> = {
  gaussian: (y, [link], i) => 0.5 * (y[i] - link[i]) ** 2,
  several: (y, links, i) => links.reduce((sum, link, k) => sum + 0.5 * (y[k * link.length + i] - link[i]) ** 2, 0),
  binomial: (y, [link], i) => Math.max(link[i], 0) + Math.log1p(Math.exp(-Math.abs(link[i]))) - y[i] * link[i],
  poisson: (y, [link], i) => Math.exp(link[i]) - y[i] - (y[i] > 0 ? y[i] * (link[i] - Math.log(y[i])) : 0),
  multinomial: (y, links, i) => Math.log(links.reduce((sum, link) => sum + Math.exp(link[i] - links[y[i]][i]), 0)),
  tweedie: (y, [link], i) => 2 * Math.exp(link[i] / 2) + 2 * y[i] * Math.exp(-link[i] / 2) - 4 * Math.sqrt(y[i]),
  "negative-binomial": (y, [link], i) =>
    (y[i] + THETA) * Math.log((Math.exp(link[i]) + THETA) / (y[i] + THETA)) -
    (y[i] > 0 ? y[i] * (link[i] - Math.log(y[i])) : 0),
  quantile: (y, [link], i) => 0.5 * Math.abs(y[i] - link[i]),
};

/** Minus Efron's log partial likelihood less its least value, for each of some rows of equal weight. */
function coxLoss(y: Float64Array, link: Float64Array): number {
  const rows = link.length;
  const latestFirst = [...link.keys()].sort((a, b) => y[b] - y[a]);
  let [atRisk, loss] = [0, 0];
  let tied: number[] = [];
  for (const [place, row] of latestFirst.entries()) {
    atRisk += Math.exp(link[row]);
    if (y[rows + row] === 1) tied.push(row);
    if (place + 1 < rows && y[latestFirst[place + 1]] === y[row]) continue;
    const ending = tied.reduce((sum, i) => sum + Math.exp(link[i]), 0);
    for (const [l, i] of tied.entries())
      loss += Math.log((atRisk - (l / tied.length) * ending) / (tied.length - l)) - link[i];
    tied = [];
  }
  return loss / rows;
}

/** Half the mean deviance. */
export function meanLoss(family: Job["family"], y: Float64Array, links: Float64Array[], shares: Float64Array): number {
  if (family === "cox") return coxLoss(y, links[0]);
  return shares.reduce((sum, share, i) => sum + share * OF_A_ROW[family](y, links, i), 0);
}
