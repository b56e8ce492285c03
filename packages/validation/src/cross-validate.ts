import { failure } from "@shrinkfit/core";
import { type Matrix, type MatrixInput, range } from "@shrinkfit/linalg/internal";
import type { AnyFit, FitFor, Target } from "@shrinkfit/solvers";
import { checkProblem, checkSettings, type Problem, targetRows } from "@shrinkfit/solvers/internal";
import { isPortable, solveAside } from "./folds/aside.js";
import { ALONE, crewFor } from "./folds/crew.js";
import { validate } from "./folds/engine.js";
import { mergeMoments, trainingRows } from "./folds/fold.js";
import { foldMomentsInTurn } from "./folds/fold-moments.js";
import { pacer } from "./folds/in-turn.js";
import type { Job } from "./folds/job.js";
import { outOfFoldLinks, poolScores } from "./folds/out-of-fold.js";
import { checkNames, type Plan, planFolds } from "./folds/plan.js";
import { runJobs } from "./folds/schedule.js";
import { firstPause, usesFewTerms } from "./folds/stretches.js";
import type { CrossValidation, CrossValidationOptions, FoldResult, FoldSource, Prepare } from "./folds/types.js";

/** How the folds get their features. */
interface Features {
  /** Whether the folds can be fitted from the moments of all the rows' features. */
  sharesMoments: boolean;
  /** The folds' jobs, from that of all the rows. */
  jobs(whole: Job): Iterable<Job>;
  /** Those of fold k's test rows: a matrix of those alone, or one of all the rows. */
  testFeatures(k: number): Matrix;
}

async function conclude<Kind extends AnyFit>(
  problem: Problem,
  options: CrossValidationOptions,
  plan: Plan,
  { sharesMoments, jobs, testFeatures }: Features,
): Promise<CrossValidation<Kind>> {
  const { settings } = problem;
  const { x, ...response } = problem.rows;
  const { folds, blends } = plan;
  const held = { response, folds, testFeatures };
  const portable = isPortable(problem, options) && typeof options.measure !== "object";
  let whole: Job = { x, response, settings, request: {} };
  let [milliseconds, done] = [0, 0];
  const advance = (): void => settings.report({ done: ++done, total: folds.length + 1 });
  const source: FoldSource = {
    async fitAll(stretch) {
      const fewTerms = usesFewTerms(stretch, x.columns);
      const parts = whole.parts ?? (sharesMoments && !fewTerms ? await foldMomentsInTurn(problem, plan) : undefined);
      whole = { ...whole, x: parts ? undefined : x, parts, request: { blends, fewTerms } };
      const start = performance.now();
      const paths = await solveAside({ ...whole, request: { ...whole.request, ...stretch } }, portable);
      [milliseconds, done] = [performance.now() - start, 0];
      advance();
      return paths;
    },
    fitFolds(lambdas) {
      const job = { ...whole, request: { ...whole.request, lambdas } };
      const crew = portable ? crewFor(job, folds.length, milliseconds * folds.length) : ALONE;
      return runJobs<FoldResult>(jobs(job), crew, advance);
    },
    pool: (results) => poolScores(held, results, plan.measure),
  };
  const { curve, foldPaths } = await validate<Kind>(source, {
    ...plan,
    pause: blends ? undefined : firstPause(problem),
  });
  const outOfFold = (index: number = curve.indexMin): Float64Array => {
    if (!(index in curve.lambdas))
      throw failure(
        "bad-option",
        `lambdas has entries 0 to ${curve.lambdas.length - 1}, so there is none at ${index}`,
        RangeError,
      );
    return outOfFoldLinks(held, (k) => [foldPaths[k].solutions[index]])[0];
  };
  return { ...curve, outOfFold, moments: whole.parts && mergeMoments(whole.parts) };
}

/** Chooses λ by the error on held-out rows. Each fold standardizes on its own training rows. */
export async function crossValidate<const Options extends CrossValidationOptions = Record<never, never>>(
  input: MatrixInput,
  y: Target,
  given?: Options,
): Promise<CrossValidation<FitFor<Options>>> {
  const options: CrossValidationOptions = given ?? {};
  checkNames(options);
  const pace = pacer();
  const problem = checkProblem(input, y, options);
  const { rows, settings } = problem;
  const plan = planFolds(options, rows, settings);
  const { folds, measure, singly } = plan;
  const isSquaredError = typeof options.measure !== "object" && ["deviance", "mse"].includes(measure.name);
  const scoresByMoments = isSquaredError && !singly;
  await pace();
  return conclude(problem, options, plan, {
    sharesMoments: true,
    jobs: (whole) => [{ ...whole, x: scoresByMoments ? whole.x : rows.x, scoring: { folds, measure, singly } }],
    testFeatures: () => rows.x,
  });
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
  const pace = pacer();
  const whole = prepare(range(targetRows(y)));
  const problem = checkProblem(whole.x, y, { ...options, ...whole.options });
  const { rows, settings } = problem;
  const plan = planFolds(options, rows, settings);
  const { folds, measure, singly } = plan;
  const tests: Matrix[] = [];
  function* jobs({ parts, response, request }: Job): Iterable<Job> {
    for (const [k, fold] of folds.entries()) {
      const prepared = prepare(trainingRows(fold, rows.x.rows));
      tests[k] ??= prepared.transform(fold.test);
      const mapped = parts && prepared.mapMoments?.(mergeMoments(parts, k));
      yield {
        ...(mapped ? { parts: [mapped] } : { x: prepared.x }),
        held: tests[k],
        response,
        settings: checkSettings({ ...options, ...prepared.options }, tests[k].columns),
        request,
        scoring: { folds: [fold], measure, singly },
      };
    }
  }
  await pace();
  return conclude(problem, options, plan, {
    sharesMoments: Boolean(whole.mapMoments),
    jobs,
    testFeatures: (k) => tests[k],
  });
}
