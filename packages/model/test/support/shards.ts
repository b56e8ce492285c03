import { makeProblem } from "../../../solvers/test/support/problems.js";

/** Rows with weights, an offset, folds, categories and missing cells, and a target for each family. */
export function makeRecords(rows = 1500, seed = 1) {
  const { x, targets, weights, offset, folds } = makeProblem({ rows, seed });
  return x.map(([a, b, c, d, e], i) => ({
    id: i + 1,
    a: i % 11 === 3 ? "" : a,
    b: i % 17 === 5 ? "NA" : b + 1000,
    c,
    colour: i % 23 === 1 ? "" : i % 200 === 9 ? `rare${i}` : d < 7 ? "red" : d < 11 ? "green" : "blue",
    member: e > 12 ? "yes" : "no",
    w: weights[i],
    o: offset[i],
    fold: folds[i],
    ...Object.fromEntries(Object.entries(targets).map(([name, y]) => [name, i % 97 === 0 ? "" : y[i]])),
  }));
}

export function toCsv(records, names = Object.keys(records[0])) {
  return `${[names, ...records.map((record) => names.map((name) => record[name]))].join("\n")}\n`;
}

/** Uneven runs of the rows. */
export function cut(records, shares = [0, 0.1, 0.55, 1]) {
  return shares
    .slice(1)
    .map((share, at) => records.slice(Math.round(shares[at] * records.length), Math.round(share * records.length)));
}

const TARGETS = ["gaussian", "binomial", "multinomial", "poisson", "gamma", "huber"];

/** The columns to leave out when this one is the target. */
export const otherTargets = (target) => TARGETS.filter((name) => name !== target);
