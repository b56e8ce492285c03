import type { Matrix, MomentsData } from "@shrinkfit/linalg";
import {
  type PathData,
  type Response,
  type Settings,
  type Solution,
  selectResponse,
} from "@shrinkfit/solvers/internal";
import { checkIndex } from "../check.js";
import { validate } from "../folds/engine.js";
import { counter, inTurn } from "../folds/in-turn.js";
import { outOfFoldLinks, poolScores } from "../folds/out-of-fold.js";
import type { Plan } from "../folds/plan.js";
import { scoreMoments } from "../folds/score-moments.js";
import { scoreRows } from "../folds/score-rows.js";
import type { CrossValidation, FoldResult } from "../folds/types.js";

/** The held-out error of selecting so many features, the selection being made anew in each fold. */
export interface SizeCurve
  extends Pick<
    CrossValidation,
    "mean" | "standardError" | "indexMin" | "index1se" | "measure" | "baseline" | "outOfFold"
  > {
  /** Rising from 0. `baseline` is the score there. */
  sizes: number[];
}

export interface SizeSource {
  response: Response;
  sizes: number[];
  /** The fits on all rows, one for each size. */
  path: PathData;
  /** Fold k's fits. If they end early, the last one stands for the larger sizes. */
  fitFold(k: number): PathData;
  testFeatures(k: number): Matrix;
  /** Each fold's test rows, where their moments give the measure. */
  testMoments?: MomentsData[];
}

/** Runs sizes through the fold engine, where each poses as λ = −size, since a larger λ is a simpler model. */
export async function validateSizes(source: SizeSource, plan: Plan, { report }: Settings): Promise<SizeCurve> {
  const { response, sizes, testFeatures, testMoments } = source;
  const { folds, measure, singly } = plan;
  const lambdas = sizes.map((size) => -size);
  const posed = ({ solutions, ...path }: PathData): PathData => ({
    ...path,
    solutions: lambdas.map(
      (lambda, step): Solution => ({ ...solutions[Math.min(step, solutions.length - 1)], lambda }),
    ),
  });
  const held = { response, folds, testFeatures };
  const fitFolds = async (): Promise<FoldResult[]> => {
    const results: FoldResult[] = [];
    await inTurn(counter(folds.length), (k) => {
      const path = posed(source.fitFold(k));
      const fitted = { paths: [path], baseline: { ...path, solutions: path.solutions.slice(0, 1) } };
      const scores = testMoments
        ? [scoreMoments(fitted, testMoments[k])]
        : scoreRows(fitted, { ...selectResponse(response, folds[k].test), x: testFeatures(k) }, measure, singly);
      results.push({ ...fitted, scores });
      report({ done: k + 1, total: folds.length });
    });
    return results;
  };
  const { curve, foldPaths } = await validate(
    { fitAll: () => [posed(source.path)], fitFolds, pool: (results) => poolScores(held, results, measure) },
    { lambdas, measure, repeats: plan.repeats },
  );
  const { mean, standardError, indexMin, index1se, baseline } = curve;
  const outOfFold = (index: number = indexMin): Float64Array => {
    checkIndex(index, "sizes", sizes);
    return outOfFoldLinks(held, (k) => [foldPaths[k].solutions[index]])[0];
  };
  return { sizes, mean, standardError, indexMin, index1se, measure: measure.name, baseline, outOfFold };
}
