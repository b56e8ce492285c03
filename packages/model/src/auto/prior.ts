import type { Solution } from "@shrinkfit/solvers/internal";
import type { Input } from "./inputs.js";
import type { Side } from "./sides.js";

/** Terms that rise and fall together: those of a curve, of a pair, or the plain features of a column. */
export interface Group {
  inputs: Input[];
  /** None for plain features. */
  sides: Side[];
  /** The variance of each term over the rows. */
  spreads: Float64Array;
  /** How the group's variance is shared among its terms before any fit. They sum to 1. */
  shares: Float64Array;
  /** The variance that each term is expected to add to η. Over all the groups they sum to 1. */
  variances: Float64Array;
}

/** How much each term may do, in the order of the matrix: curves and pairs, then plain features. A ridge penalty follows from it. */
export type Prior = readonly Group[];

// A term's share falls as its frequency to these powers. At 2, a curve would be a random walk.
const DECAY = { curve: 1.7, pair: 1.4 };
// A group's next variance is its fitted one to this power. At 0.5 that would be a step towards the group lasso.
const GROUP_POWER = 0.7;
// A term keeps this much of its share, whatever its fit.
const KEPT_SHARE = 0.5;

export const total = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

function summingTo(wanted: number, values: Float64Array): Float64Array {
  const scale = wanted / total(values);
  return values.map((value) => (Number.isFinite(scale) ? value * scale : 0));
}

export function groupOf(weight: number, shares: Float64Array, parts: Omit<Group, "shares" | "variances">): Group {
  return { ...parts, shares: summingTo(1, shares), variances: summingTo(weight, shares) };
}

/** The curve of one side, or the pair of two. */
export function shapeGroup(inputs: Input[], sides: Side[], weight: number): Group {
  const products = (of: (side: Side) => number[]): Float64Array =>
    Float64Array.from(sides.map(of).reduce((first, second) => first.flatMap((a) => second.map((b) => a * b))));
  const decay = sides.length === 1 ? DECAY.curve : DECAY.pair;
  const shares = products(({ frequencies }) => frequencies.map((frequency) => frequency ** -decay));
  return groupOf(weight, shares, { inputs, sides, spreads: products(({ spreads }) => spreads) });
}

export function normalized(groups: readonly Group[], wanted = 1): Prior {
  const scale = wanted / groups.reduce((sum, { variances }) => sum + total(variances), 0);
  return groups.map((group) => ({ ...group, variances: group.variances.map((variance) => variance * scale) }));
}

export const termCount = (prior: Prior): number => prior.reduce((sum, { shares }) => sum + shares.length, 0);

/** For each group, the variance that each of its terms adds to η in a fit, over all outputs. */
export function fittedVariances(prior: Prior, { indices, values }: Solution): Float64Array[] {
  const squares = new Float64Array(termCount(prior));
  for (let k = 0; k < indices.length; k++) squares[indices[k] % squares.length] += values[k] * values[k];
  let start = 0;
  return prior.map(({ spreads }) => {
    const own = spreads.map((spread, j) => spread * squares[start + j]);
    start += spreads.length;
    return own;
  });
}

/**
 * Gives more room to the groups and terms that did much in a fit, and less to the others. Repeating that turns ridge
 * into a lasso (Grandvalet, 1998), so once or twice lies between the two, at the cost of ridge.
 */
export function reweighted(prior: Prior, fit: Solution): Prior {
  const fitted = fittedVariances(prior, fit);
  if (!fitted.some((own) => total(own) > 0)) return prior;
  return normalized(
    prior.map((group, g) => {
      const size = total(fitted[g]);
      const within = group.shares.map((share, j) => Math.sqrt(share * (fitted[g][j] + KEPT_SHARE * size * share)));
      return { ...group, variances: summingTo(size ** GROUP_POWER, within) };
    }),
  );
}

/** For unstandardized terms under a penalty on their coefficients' squares, or with `power` 1 on their sizes. */
export function penaltyFactors(prior: Prior, power = 2): Float64Array {
  const factors = new Float64Array(termCount(prior));
  let at = 0;
  for (const { spreads, variances } of prior) {
    for (let j = 0; j < spreads.length; j++) {
      factors[at++] =
        spreads[j] > 0 ? (power === 2 ? spreads[j] / variances[j] : Math.sqrt(spreads[j] / variances[j])) : Infinity;
    }
  }
  return factors;
}

/** Leaves out all but the `most` largest terms of curves and pairs. */
export function pruned(prior: Prior, most: number): Prior {
  const all = Float64Array.from(
    prior.flatMap(({ sides, variances }) => (sides.length > 0 ? [...variances] : [])),
  ).sort();
  const least = all[all.length - most] ?? 0;
  return prior.map((group) =>
    group.sides.length > 0
      ? { ...group, variances: group.variances.map((variance) => (variance < least ? 0 : variance)) }
      : group,
  );
}
