import { type Matrix, type MatrixInput, range } from "@shrinkfit/linalg";
import {
  type AnyFit,
  checkProblem,
  checkSettings,
  type FitFor,
  type PathData,
  type Settings,
  selectResponse,
  solvePaths,
  type Target,
} from "@shrinkfit/solvers";
import { type Rows, targetRows } from "@shrinkfit/solvers/internal";
import { validate } from "./folds/engine.js";
import { fitFold, mergeMoments, trainingRows } from "./folds/fold.js";
import { foldMoments } from "./folds/fold-moments.js";
import { counter, inTurn, quietly } from "./folds/in-turn.js";
import { type HeldRows, outOfFoldLinks, poolScores } from "./folds/out-of-fold.js";
import { checkNames, type Plan, planFolds } from "./folds/plan.js";
import { runFolds } from "./folds/run-folds.js";
import { scoreRows } from "./folds/score-rows.js";
import type { CrossValidation, CrossValidationOptions, FoldResult, FoldSource, Prepare } from "./folds/types.js";

async function conclude<Kind extends AnyFit>(
  source: FoldSource,
  plan: Plan,
  held: HeldRows,
  settings: Settings,
): Promise<CrossValidation<Kind>> {
  const fitAll = async (lambdas: readonly number[] | undefined): Promise<PathData[]> => {
    const paths = await source.fitAll(lambdas);
    settings.report({ done: 1, total: plan.folds.length + 1 });
    return paths;
  };
  const { curve, foldPaths } = await validate<Kind>(
    { ...source, fitAll, pool: (results) => poolScores(held, results, plan.measure) },
    plan,
  );
  const outOfFold = (index: number = curve.indexMin): Float64Array => {
    if (!(index in curve.lambdas))
      throw new RangeError(`lambdas has entries 0 to ${curve.lambdas.length - 1}, so there is none at ${index}`);
    return outOfFoldLinks(held, (k) => [foldPaths[k].solutions[index]])[0];
  };
  return { ...curve, outOfFold };
}

/** Chooses λ by the error on held-out rows. Each fold standardizes on its own training rows. */
export async function crossValidate<const Options extends CrossValidationOptions = Record<never, never>>(
  input: MatrixInput,
  y: Target,
  given?: Options,
): Promise<CrossValidation<FitFor<Options>>> {
  const options: CrossValidationOptions = given ?? {};
  checkNames(options);
  const { rows, settings } = checkProblem(input, y, options);
  const { x, ...response } = rows;
  const plan = planFolds(options, response, settings);
  const { folds, blends, measure, singly } = plan;
  const parts = foldMoments(rows, plan, settings.threads);
  const builtInMeasure = typeof options.measure !== "object";
  const squaredError = builtInMeasure && ["deviance", "mse"].includes(measure.name);
  const portable =
    builtInMeasure && settings.penalty.spec && response.family.spec && response.family !== options.family;
  let milliseconds = 0;
  const source: FoldSource = {
    fitAll(lambdas) {
      const start = performance.now();
      const paths = solvePaths(parts ? mergeMoments(parts) : rows, quietly(settings), { lambdas, blends });
      milliseconds = portable ? (performance.now() - start) * folds.length : 0;
      return paths;
    },
    fitFolds: (lambdas) =>
      runFolds(
        {
          x: parts && squaredError && !singly ? undefined : x,
          parts,
          response,
          folds,
          settings,
          request: { lambdas, blends },
          measure,
          singly,
        },
        milliseconds,
      ),
  };
  return conclude(source, plan, { response, folds, testFeatures: () => x }, settings);
}

/**
 * Cross-validates features that are themselves learned from the rows. `prepare` is called with every row, for the grid
 * and the path, and then with each fold's training rows, so nothing that it learns can leak from the held-out ones.
 */
export async function crossValidatePrepared<const Options extends CrossValidationOptions = Record<never, never>>(
  prepare: Prepare,
  y: Target,
  given?: Options,
): Promise<CrossValidation<FitFor<Options>>> {
  const options: CrossValidationOptions = given ?? {};
  checkNames(options);
  const whole = prepare(range(targetRows(y)));
  const { rows, settings } = checkProblem(whole.x, y, { ...options, ...whole.options });
  const { x: _, ...response } = rows;
  const plan = planFolds(options, response, settings);
  const { folds, blends, measure, singly } = plan;
  const tests: Matrix[] = [];
  const parts = whole.mapMoments && foldMoments(rows, plan, settings.threads);
  const source: FoldSource = {
    fitAll: (lambdas) => solvePaths(parts ? mergeMoments(parts) : rows, quietly(settings), { lambdas, blends }),
    async fitFolds(lambdas) {
      const results: FoldResult[] = [];
      await inTurn(counter(folds.length), (k) => {
        const train = trainingRows(folds[k], rows.x.rows);
        const prepared = prepare(train);
        tests[k] = prepared.transform(folds[k].test);
        const foldSettings = quietly(checkSettings({ ...options, ...prepared.options }, tests[k].columns));
        const mapped = parts && prepared.mapMoments?.(mergeMoments(parts, k));
        const training = (): Rows => ({ ...selectResponse(response, train), x: prepared.x });
        const fitted = fitFold(mapped ?? training(), foldSettings, { lambdas, blends });
        results.push({
          ...fitted,
          scores: scoreRows(
            fitted,
            { ...selectResponse(response, folds[k].test), x: tests[k] },
            measure,
            singly,
            training,
          ),
        });
        settings.report({ done: k + 2, total: folds.length + 1 });
      });
      return results;
    },
  };
  return conclude(source, plan, { response, folds, testFeatures: (k) => tests[k] }, settings);
}
