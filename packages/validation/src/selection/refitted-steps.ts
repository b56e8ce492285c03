import { Moments, selectColumns } from "@shrinkfit/linalg";
import { withWorkspace } from "@shrinkfit/linalg/internal";
import { ridge } from "@shrinkfit/regularizers";
import {
  outputCurvature,
  predictLinks,
  type Rows,
  type Settings,
  type Solution,
  solvePaths,
} from "@shrinkfit/solvers/internal";
import { momentCovariances, rowCovariances } from "../covariances.js";
import type { Steps } from "./gaussian-steps.js";
import { eliminate, Growing } from "./least-squares.js";

// It keeps a fit finite when its features separate the classes.
const FAINT_RIDGE = 1e-6;
// Up to this many rows, a forward step refits several of the likeliest features and takes the best.
const FEW_ROWS = 5000;
const SHORTLIST = 4;
const EVERY_SIZE = 20;
const GROWTH = 1.25;

/** The sizes at which a model that is not gaussian is refitted and scored. */
export function refittedSizes(most: number): number[] {
  const sizes = [];
  for (let size = 0; size < most; size = size < EVERY_SIZE ? size + 1 : Math.round(GROWTH * size)) sizes.push(size);
  return [...sizes, most];
}

/** The fit on some features alone, numbered as in the whole matrix. */
export function refit(rows: Rows, settings: Settings, features: readonly number[], polish = false): Solution {
  const support = features.toSorted((a, b) => a - b);
  const lambdas = [rows.family.quadratic ? 0 : FAINT_RIDGE];
  const part = { ...rows, x: selectColumns(rows.x, support) };
  const [solution] = solvePaths(part, { ...settings, penalty: ridge() }, { lambdas, polish })[0].solutions;
  const { length } = support;
  return {
    ...solution,
    indices: solution.indices.map((at) => Math.floor(at / length) * rows.x.columns + support[at % length]),
  };
}

function rowTerms(
  { family, x, y, weights, offset }: Rows,
  solution: Solution,
): { slope: Float64Array; curvature: Float64Array } {
  return family.rowTerms(y, predictLinks([solution], x, offset)[0], weights);
}

/** Adds the feature whose slope at the last fit promises most, given what the chosen ones already explain of it. */
export function forwardRefits(rows: Rows, settings: Settings, sizes: readonly number[]): Steps {
  const { x, family, weights } = rows;
  return withWorkspace(settings.threads, (space) => {
    const covariances = rowCovariances(space, rows, settings.intercept);
    const growing = new Growing(covariances, []);
    const { order } = growing;
    const solutions = [refit(rows, settings, [])];
    for (const size of sizes.slice(1)) {
      const slope = rowTerms(rows, solutions[solutions.length - 1]).slope.map((value, at) =>
        weights?.[at % x.rows] === 0 ? 0 : value,
      );
      growing.pulls = Array.from({ length: family.classes }, (_, k) =>
        covariances.along(slope.subarray(k * x.rows, (k + 1) * x.rows)),
      );
      const before = order.length;
      const tried = growing.growTo(size - 1).best(x.rows <= FEW_ROWS ? SHORTLIST : 1);
      if (tried.length === 0) {
        if (order.length > before) solutions.push(refit(rows, settings, order));
        break;
      }
      const fits = tried.map((feature) => refit(rows, settings, [...order, feature]));
      const best = fits.reduce((a, b) => (b.loss < a.loss ? b : a));
      growing.add(tried[fits.indexOf(best)]);
      solutions.push(best);
    }
    return { order, solutions };
  });
}

/** Drops the feature with the smallest Wald statistic at the last fit. */
export function backwardRefits(rows: Rows, settings: Settings, sizes: readonly number[]): Steps {
  const { x, weights, family } = rows;
  const { threads, intercept } = settings;
  const whole = momentCovariances(new Moments(x.columns).add(x, { weights, threads }), intercept);
  let { order } = new Growing(whole, [whole.variances.map(Math.sqrt)]).growTo(x.columns);
  let solution = refit(rows, settings, order);
  let count = order.length;
  const solutions: Solution[] = [];
  for (const size of sizes.toReversed()) {
    if (size < count) {
      const kept = order.slice(0, count);
      const { curvature } = rowTerms(rows, solution);
      const spread = new Float64Array(x.rows).map((_, i) => {
        let sum = 0;
        for (let at = i; at < curvature.length; at += x.rows)
          sum += outputCurvature(family, curvature[at], curvature[at], true);
        return (weights?.[i] ?? 1) && (weights?.[i] ?? 1) * sum;
      });
      const local = momentCovariances(
        new Moments(count).add(selectColumns(x, kept), { weights: spread, threads }),
        intercept,
      );
      const columns = kept.map((_, a) => local.of(a));
      const values = new Map(Array.from(solution.indices, (at, k) => [at, solution.values[k]]));
      const coefficients = solution.intercepts.map((_, k) =>
        Float64Array.from(kept, (j) => values.get(k * x.columns + j) ?? 0),
      );
      order = [
        ...eliminate((a, b) => columns[a][b], coefficients, size).map((place) => kept[place]),
        ...order.slice(count),
      ];
      count = size;
      solution = refit(rows, settings, order.slice(0, count));
    }
    solutions.unshift(solution);
  }
  return { order, solutions };
}
