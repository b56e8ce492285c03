import { type Matrix, selectColumns } from "@shrinkfit/linalg";
import { bestSubset, type Fit, fit, fitPath, predictLink } from "@shrinkfit/solvers";
import { filterScores, rankScores } from "@shrinkfit/transforms";
import { forwardSelection, meanSquaredError, seededRandom } from "@shrinkfit/validation";
import type { Settings } from "./controls.js";
import { drawRows, sparseTruth } from "./data.js";

const FEATURES = 20;
const TEST_ROWS = 300;

export interface Choice {
  method: string;
  features: number[];
  /** Of least squares on those features. */
  testError: number;
}

export interface Comparison {
  view: "compare";
  truth: Float64Array;
  /** Each feature's absolute correlation with y. */
  scores: Float64Array;
  /** The true features come first. */
  choices: Choice[];
}

function support(weights: Float64Array): number[] {
  return [...weights.keys()].filter((j) => weights[j] !== 0);
}

const MOST_HALVINGS = 40;

/** The lasso's features just before it first keeps more than `size`. */
function lassoChoice(x: Matrix, y: Float64Array, size: number): number[] {
  const path = fitPath(x, y);
  let last = 0;
  while (last + 1 < path.lambdas.length && path.at(last + 1).nonZeros <= size) last++;
  // Several features can enter between two values of the grid, so the gap is halved until it parts them.
  let within = path.at(last) as Fit;
  let beyond = path.lambdas[last + 1] ?? 0;
  for (let halving = 0; within.nonZeros < size && halving < MOST_HALVINGS; halving++) {
    const middle = fit(x, y, { lambda: (within.lambda + beyond) / 2 }) as Fit;
    if (middle.nonZeros <= size) within = middle;
    else beyond = middle.lambda;
  }
  return support(within.coefficients);
}

export async function computeComparison({ rows, size, correlation, noise, sample }: Settings): Promise<Comparison> {
  const random = seededRandom(sample);
  const truth = sparseTruth(seededRandom(-sample), FEATURES, size);
  const test = drawRows(random, TEST_ROWS, { truth, correlation, noise });
  const { x, y } = drawRows(random, rows, { truth, correlation, noise });
  const scores = filterScores(x, { method: "correlation", y });
  const wrapper = await forwardSelection(x, y, { maxFeatures: size, folds: 5 });

  function judge(method: string, features: number[]): Choice {
    // A method can end with no feature at all; the prediction is then the mean, which a huge λ gives.
    const [columns, lambda] = features.length ? [features, 0] : [[0], Number.MAX_SAFE_INTEGER];
    const refit = fit(selectColumns(x, columns), y, { lambda });
    return {
      method,
      features,
      testError: meanSquaredError(test.y, predictLink(refit, selectColumns(test.x, columns))),
    };
  }

  const choices = [
    judge("Truth", support(truth)),
    judge("Filter", rankScores(scores).slice(0, size)),
    judge("Wrapper", wrapper.order),
    judge("Lasso", lassoChoice(x, y, size)),
    judge("Best subset", bestSubset(x, y, { size }).support),
  ];
  return { view: "compare", truth, scores, choices };
}
