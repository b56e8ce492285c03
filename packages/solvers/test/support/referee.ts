// The documented objective and its optimality conditions, in plain loops that share no code with the solver.
import { sum, tabulate } from "../../../linalg/test/support/random.js";

function logSumExp(etas) {
  const top = Math.max(...etas);
  return top + Math.log(sum(etas.length, (k) => Math.exp(etas[k] - top)));
}

/** A row's loss, followed by its slope in each η. Classes are numbered from 0. */
export const LOSSES = {
  gaussian: (y, [eta]) => [(y - eta) ** 2 / 2, eta - y],
  binomial: (y, [eta]) => [logSumExp([0, eta]) - y * eta, 1 / (1 + Math.exp(-eta)) - y],
  poisson: (y, [eta]) => [Math.exp(eta) - y - (y > 0 ? y * (eta - Math.log(y)) : 0), Math.exp(eta) - y],
  gamma: (y, [eta]) => [y / Math.exp(eta) - 1 - Math.log(y) + eta, 1 - y / Math.exp(eta)],
  huber(y, [eta], { delta }) {
    const held = Math.max(-delta, Math.min(delta, eta - y));
    return [held * (eta - y - held / 2), held];
  },
  tweedie(y, [eta], { power: q }) {
    const mean = Math.exp(eta);
    const least = y ** (2 - q) / ((1 - q) * (2 - q));
    return [least - (y * mean ** (1 - q)) / (1 - q) + mean ** (2 - q) / (2 - q), (mean - y) * mean ** (1 - q)];
  },
  "negative-binomial"(y, [eta], { theta }) {
    const mean = Math.exp(eta);
    const loss = (y + theta) * Math.log((mean + theta) / (y + theta)) - (y > 0 ? y * Math.log(mean / y) : 0);
    return [loss, (theta * (mean - y)) / (mean + theta)];
  },
  quantile: (y, [eta], { tau }) => [(y - eta) * (tau - Number(y < eta)), Number(y < eta) - tau],
  multinomial(y, etas) {
    const total = logSumExp(etas);
    return [total - etas[y], ...etas.map((eta, k) => Math.exp(eta - total) - Number(k === y))];
  },
};

/** Each row's share of Cox's loss and of its gradient, with every risk set summed afresh. */
function coxTerms({ time, event, start, strata }, link, shares, { ties }) {
  const rows = tabulate(link.length, (i) => i).filter((i) => shares[i] > 0);
  const terms = link.map(() => [0, 0]);
  const risk = (i) => shares[i] * Math.exp(link[i]);
  for (const i of rows.filter((row) => event[row])) {
    const atRisk = rows.filter((j) => strata?.[j] === strata?.[i] && time[j] >= time[i] && !(start?.[j] >= time[i]));
    const tied = atRisk.filter((j) => event[j] && time[j] === time[i]);
    const leftOut = ties === "efron" ? tied.indexOf(i) / tied.length : 0;
    const counted = atRisk.map((j) => risk(j) * (tied.includes(j) ? 1 - leftOut : 1));
    const [total, ending] = [sum(atRisk.length, (k) => counted[k]), sum(tied.length, (k) => shares[tied[k]])];
    terms[i][0] = (ending / tied.length) * Math.log(total / (ending * (1 - leftOut))) - shares[i] * link[i];
    terms[i][1] -= shares[i];
    for (const [k, j] of atRisk.entries()) terms[j][1] += ((ending / tied.length) * counted[k]) / total;
  }
  return terms;
}

/** The value and the slope at a size t ≥ 0, the slope at 0 being the one to its right. `s` is the target's scale. */
export const PENALTIES = {
  lasso: (t, lambda) => [lambda * t, lambda],
  groupLasso: (t, lambda) => [lambda * t, lambda],
  sparseGroupLasso: (t, lambda) => [lambda * t, lambda],
  jointLasso: (t, lambda) => [lambda * t, lambda],
  ridge: (t, lambda) => [(lambda * t * t) / 2, lambda * t],
  tikhonov: () => [0, 0],
  elasticNet: (t, lambda, { l1Ratio }, s = 1) => [
    lambda * (l1Ratio * t + ((1 - l1Ratio) * t * t) / (2 * s)),
    lambda * (l1Ratio + ((1 - l1Ratio) * t) / s),
  ],
  mcp: (t, lambda, { gamma = 3 }) =>
    t <= gamma * lambda ? [lambda * t - (t * t) / (2 * gamma), lambda - t / gamma] : [(gamma * lambda ** 2) / 2, 0],
  scad(t, lambda, { gamma = 3.7 }) {
    if (t <= lambda) return [lambda * t, lambda];
    if (t > gamma * lambda) return [((gamma + 1) * lambda ** 2) / 2, 0];
    return [(2 * gamma * lambda * t - t * t - lambda ** 2) / (2 * (gamma - 1)), (gamma * lambda - t) / (gamma - 1)];
  },
  l0: (t, lambda, { ridge = 0 }) => (t === 0 ? [0, Infinity] : [lambda + (ridge * t * t) / 2, ridge * t]),
};

function spread(values, shares) {
  const origin = values[shares.findIndex((share) => share > 0)];
  const mean = origin + sum(values.length, (i) => shares[i] * (values[i] - origin));
  return { mean, sd: Math.sqrt(sum(values.length, (i) => shares[i] * (values[i] - mean) ** 2)) };
}

/**
 * A judge of fits to one problem: rows `x`, `y`, and the options of `fit` with the penalty as a plain description.
 * It gives the objective, and the largest violation of the optimality conditions as a slope per standard deviation.
 */
export function referee({ x, y, family = "gaussian", penalty = { kind: "lasso" }, weights, offset, ...options }) {
  const { intercept = true, standardize = true, penaltyFactors, lower = -Infinity, upper = Infinity } = options;
  const [rows, features, name] = [x.length, x[0].length, family.kind ?? family];
  const total = weights ? sum(rows, (i) => weights[i]) : rows;
  const shares = tabulate(rows, (i) => (weights?.[i] ?? 1) / total);
  const columns = tabulate(features, (j) => Float64Array.from(x, (row) => row[j]));
  const spreads = columns.map((column) => spread(column, shares));
  const sizes = spreads.map(({ mean, sd }) => (intercept ? sd : Math.hypot(mean, sd)));
  const scales = spreads.map(({ mean, sd }) => (standardize ? sd || Math.abs(mean) : 1));
  const target = spread(
    tabulate(rows, (i) => y[i] - (offset?.[i] ?? 0)),
    shares,
  );
  const scaled = standardize && ["gaussian", "huber", "quantile"].includes(name);
  const s = (scaled && Math.hypot(target.sd, intercept ? 0 : target.mean)) || 1;
  const groups = new Map();
  for (let j = 0; j < features; j++) {
    const group = penalty.groups?.[j] ?? j;
    groups.set(group, [...(groups.get(group) ?? []), j]);
  }
  const factor = (j) => penaltyFactors?.[j] ?? 1;
  const kept = (j) => sizes[j] > 0 && factor(j) < Infinity;

  /** The penalty on one class's coefficients, and their worst violation, given the loss's gradient. */
  const judgeClass = (beta, gradient, lambda) => {
    let [value, violation] = [0, 0];
    for (const row of penalty.matrix ?? []) {
      const entry = (j) => (kept(j) ? row[j] * Math.sqrt(factor(j)) : 0);
      const image = sum(features, (j) => entry(j) * beta[j]);
      value += (lambda * image * image) / 2;
      for (let j = 0; j < features; j++) gradient[j] += lambda * image * entry(j);
    }
    for (const group of groups.values()) {
      const members = group.filter(kept);
      if (group.some((j) => !kept(j) && beta[j] !== 0)) violation = Infinity;
      if (members.length === 0) continue;
      const size = Math.hypot(...members.map((j) => beta[j] * scales[j]));
      const weight = lambda * factor(members[0]) * Math.sqrt(group.length);
      const [cost, slope] = PENALTIES[penalty.kind](size, weight, penalty, s);
      value += cost;
      const pulls = members.map((j) => {
        const pull = -gradient[j] / scales[j] - (size > 0 ? (slope * beta[j] * scales[j]) / size : 0);
        const [least, most] = [lower[j] ?? lower, upper[j] ?? upper];
        if (beta[j] < least || beta[j] > most) return Infinity;
        return beta[j] === (pull > 0 ? most : least) ? 0 : pull;
      });
      const unit = Math.max(...members.map((j) => sizes[j] / scales[j]));
      violation = Math.max(violation, (Math.hypot(...pulls) - (size > 0 ? 0 : slope)) / unit);
    }
    return { value, violation };
  };

  return (fit) => {
    const intercepts = [fit.intercept].flat();
    const betas = intercepts.length > 1 ? fit.coefficients : [fit.coefficients];
    const links = betas.map((beta, k) => {
      const link = tabulate(rows, (i) => intercepts[k] + (offset?.[k * rows + i] ?? offset?.[i] ?? 0));
      for (let j = 0; j < features; j++)
        for (let i = 0; beta[j] !== 0 && i < rows; i++) link[i] += columns[j][i] * beta[j];
      return link;
    });
    const terms =
      name === "cox"
        ? coxTerms(y, links[0], shares, family)
        : tabulate(rows, (i) => {
            const etas = links.map((link) => link[i]);
            return LOSSES[name](y[i], etas, family).map((term) => (shares[i] > 0 ? shares[i] * term : 0));
          });
    const loss = sum(rows, (i) => terms[i][0]);
    let [objective, violation] = [loss, 0];
    betas.forEach((beta, k) => {
      const residual = Float64Array.from(terms, (term) => term[k + 1]);
      const gradient = columns.map((column, j) => {
        const centre = intercept ? spreads[j].mean : 0;
        let slope = 0;
        for (let i = 0; i < rows; i++) slope += (column[i] - centre) * residual[i];
        return slope;
      });
      const verdict = judgeClass(beta, gradient, fit.lambda);
      objective += verdict.value;
      const ofIntercept = intercept ? sum(rows, (i) => residual[i]) : intercepts[k];
      violation = Math.max(violation, verdict.violation, Math.abs(ofIntercept));
    });
    return { loss, objective, violation };
  };
}
