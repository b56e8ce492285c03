import { checkNumber, checkOptionNames, failure } from "@shrinkfit/core";
import type { MatrixInput } from "@shrinkfit/linalg";
import type { FitOptions, Target } from "@shrinkfit/solvers";
import {
  checkProblem,
  FIT_OPTIONS,
  foldTarget,
  type PathData,
  type Problem,
  solvePaths,
} from "@shrinkfit/solvers/internal";
import { checkCount } from "../check.js";
import { crossValidate } from "../cross-validate.js";
import { isPortable } from "../folds/aside.js";
import { ALONE, crewFor } from "../folds/crew.js";
import { mergeMoments } from "../folds/fold.js";
import { foldMoments } from "../folds/fold-moments.js";
import { counter, inTurn, quietly } from "../folds/in-turn.js";
import { planFolds } from "../folds/plan.js";
import { runJobs } from "../folds/schedule.js";
import type { FoldResult } from "../folds/types.js";
import { resolveMeasure } from "../measures/index.js";
import { seededRandom } from "../random.js";
import { byUnits } from "../splitters/by-units.js";
import { groupedKFold, holdOut, type Splitter } from "../splitters/index.js";

// Tall gaussian data are cut into random blocks once. Each half is then a sum of their moments, with no pass over x.
const BLOCKS = 64;
const LEAST_BLOCK_ROWS = 32;
// A rough pace of copying and fitting, which decides whether threads pay.
const NUMBERS_PER_MILLISECOND = 1e5;

/** The options of a path, and how the rows are resampled. */
export interface StabilityOptions extends FitOptions {
  /** By default, the `lambda1se` of cross-validation. */
  lambda?: number;
  /** Default 100. */
  resamples?: number;
  /** The least frequency of a selected feature, above 0.5. Default 0.8. */
  threshold?: number;
  /** Each row's group, such as its patient or its stretch of time. A resample then takes half of the groups, whole. */
  groups?: ArrayLike<number | string>;
  seed?: number;
}

/** How often each feature is kept. */
export interface Stability {
  /** For each feature, the share of resamples that keep it. */
  frequency: Float64Array;
  /** The features that reach the threshold, from the most frequent on. */
  selected: number[];
  lambda: number;
  /** A bound on the expected number of noise features in `selected`, if all of them are equally likely to be kept. */
  expectedFalse: number;
}

async function fitHalves(
  { rows, settings }: Problem,
  lambda: number,
  seeds: number[],
  portable: boolean,
  groups: StabilityOptions["groups"],
): Promise<PathData[]> {
  const { x, ...response } = rows;
  const request = { lambdas: [lambda] };
  const blocked = !groups && rows.family.quadratic && rows.family.classes === 1 && x.rows >= BLOCKS * LEAST_BLOCK_ROWS;
  const parts =
    blocked && foldMoments(rows, planFolds({ folds: BLOCKS, seed: seeds[0] }, response, settings), settings.threads);
  if (parts) {
    const paths: PathData[] = [];
    await inTurn(counter(seeds.length), (k) => {
      const half = Array.from(
        seededRandom(seeds[k])
          .permutation(BLOCKS)
          .subarray(BLOCKS / 2),
        (block) => parts[block],
      );
      paths.push(solvePaths(mergeMoments(half), quietly(settings), request)[0]);
      settings.report({ done: k + 1, total: seeds.length });
    });
    return paths;
  }
  let next = 0;
  const halving = (units: number): Splitter => {
    const classes = rows.labels?.length;
    const stratified = classes !== undefined && (!groups || units >= 2 * classes);
    return holdOut({ share: 0.5, stratified, seed: seeds[next++] });
  };
  const halve: Splitter = groups ? byUnits(groups, halving) : (count, y) => halving(count)(count, y);
  const folds = seeds.map(() => ({
    train: halve(x.rows, foldTarget(rows).y)[0].train,
    test: new Int32Array(0),
  }));
  const job = { x, response, settings, request, scoring: { folds, measure: resolveMeasure(), singly: false } };
  const crew = portable
    ? crewFor(job, seeds.length, (seeds.length * x.values.length) / NUMBERS_PER_MILLISECOND)
    : ALONE;
  let done = 0;
  const results = await runJobs<FoldResult>([job], crew, () => settings.report({ done: ++done, total: seeds.length }));
  return results.map(({ paths }) => paths[0]);
}

/** How often each feature survives a fit on a random half of the rows (Meinshausen and Bühlmann, 2010). */
export async function stabilitySelection(
  input: MatrixInput,
  y: Target,
  options: StabilityOptions = {},
): Promise<Stability> {
  checkOptionNames("stabilitySelection", options, [
    ...FIT_OPTIONS,
    "lambda",
    "resamples",
    "threshold",
    "seed",
    "groups",
  ]);
  const { lambda: given, resamples = 100, threshold = 0.8, seed, groups, ...shared } = options;
  checkCount(resamples, "resamples", 1);
  checkNumber("threshold", threshold, "above 0.5 and at most 1", (value) => value > 0.5 && value <= 1);
  const problem = checkProblem(input, y, shared);
  const {
    rows: { x, family },
    settings: { penalty },
  } = problem;
  if (penalty.threshold?.(1, 1) === 0)
    throw failure(
      "conflicting-options",
      "stabilitySelection needs a penalty that sets coefficients to 0, such as lasso()",
      RangeError,
    );
  const lambda = checkNumber(
    "lambda",
    given ??
      (
        await crossValidate(x, y, {
          ...shared,
          family: family.spec ?? family,
          seed,
          folds: groups && groupedKFold({ groups, seed }),
          onProgress: undefined,
        })
      ).lambda1se,
    "above 0",
    (value) => value > 0,
  );
  const { uniform } = seededRandom(seed);
  const seeds = Array.from({ length: resamples }, () => Math.floor(uniform() * 2 ** 31));
  const portable = isPortable(problem, options);
  const counts = new Float64Array(x.columns);
  for (const { solutions } of await fitHalves(problem, lambda, seeds, portable, groups)) {
    for (const j of new Set(solutions[0].indices.map((at) => at % x.columns))) counts[j]++;
  }
  const frequency = counts.map((count) => count / resamples);
  const selected = [...frequency.keys()]
    .filter((j) => frequency[j] >= threshold)
    .sort((a, b) => frequency[b] - frequency[a]);
  const meanKept = frequency.reduce((sum, share) => sum + share, 0);
  return { frequency, selected, lambda, expectedFalse: meanKept ** 2 / ((2 * threshold - 1) * x.columns) };
}
