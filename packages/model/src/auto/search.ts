import { columnMoments, denseMatrix, range } from "@shrinkfit/linalg/internal";
import { ridge } from "@shrinkfit/regularizers";
import type { FamilyInput } from "@shrinkfit/solvers";
import {
  checkProblem,
  checkSettings,
  type PathData,
  type PathRequest,
  type Rows,
  type Solution,
  selectResponse,
  solvePaths,
} from "@shrinkfit/solvers/internal";
import type { Measure, Split } from "@shrinkfit/validation";
import { scoreRows } from "@shrinkfit/validation/internal";
import { targetOf } from "../data/observations.js";
import { fitOptions } from "../fitting/prepare.js";
import { type Prior, total } from "./prior.js";
import { curvesPrior, factorsUnder, LATER_STAGES, type Pilot, residualsAfter, type Task } from "./stages.js";
import { withSmoothLoss } from "./stand-in.js";
import { matrixOf, type Terms } from "./terms.js";

/** One stage, at the λ that did best on some held-out rows. */
export interface Stage {
  lambda: number;
  /** λ in units of the curvature over the rows, in which it is the variance of the noise over that of the signal. */
  noise: number;
  tolerance: number;
  score: number;
  /** The score over that of an intercept alone. */
  left: number;
  /** One for each split. */
  pilots: Pilot[];
}

export interface Search {
  splits: readonly Split[];
  measure: Measure;
  /** A stage whose λ is likely to be near; by default the last. */
  near?: Stage;
}

/** Ridge changes slowly with λ, so each is this share of the last. */
export const STEP = 0.4;
const MOST_STEPS = 25;
const FIRST_NOISE = 40;
// Where a stage starts, given the noise that a like one ended at.
const NEXT_NOISE = { times: 4, least: 1.5 };
// A path ends once a step gains less than this share of what the steps before it did.
const NOTICEABLE = 1e-3;
// A fit is held to this share of the error that is left, or of that which is gained.
const ACCURACY = 0.05;
// A fit that is never scored only has to show which terms matter.
const PILOT_SLACK = 5;
const FIRST_TOLERANCE = 1e-3;

/** An intercept alone. */
function fitAlone({ response, options }: Omit<Task, "curvature">, rows: Int32Array): Omit<Pilot, "prior"> {
  const x = denseMatrix({ rows: rows.length, columns: 0, values: [] });
  const [{ solutions }] = solvePaths({ ...selectResponse(response, rows), x }, checkSettings(options, 0), {
    lambdas: [1],
  });
  return { rows, x, fit: solutions[0] };
}

export function taskOf(terms: Terms, family: FamilyInput): Task {
  const { recipe, data, plain } = terms;
  const options = { ...fitOptions(recipe, data), family, standardize: false };
  const { x: _, ...own } = checkProblem(plain, targetOf(data), options).rows;
  const response = withSmoothLoss(own);
  const task = { terms, response, family: own.family, options, curvature: 1 };
  const { rows } = plain;
  const { slopes, curvatures } = residualsAfter(task, fitAlone(task, range(rows)));
  const weight = response.family.classes * (data.weights ? total(data.weights) : rows);
  if (!response.family.identityLink) return { ...task, curvature: total(curvatures) / weight };
  // A robust loss has next to no curvature of its own. Its slope over the target's spread is in the same units.
  const [spread] = columnMoments(denseMatrix({ rows, columns: 1, values: data.y.subarray(0, rows) }), data.weights).sds;
  return { ...task, curvature: total(slopes.map(Math.abs)) / weight / spread || 1 };
}

function solve(task: Task, prior: Prior, training: Rows, tolerance: number, request: PathRequest): Solution[] {
  const penaltyFactors = factorsUnder(task, prior, training.x.rows);
  const settings = checkSettings({ ...task.options, penalty: ridge(), penaltyFactors, tolerance }, training.x.columns);
  return solvePaths(training, settings, { ...request, scoreOnly: true })[0].solutions;
}

function rowsUnder({ terms, response }: Task, prior: Prior, rows: Int32Array): Rows {
  return { ...selectResponse(response, rows), x: matrixOf(terms, prior, rows) };
}

/** The prior of a stage in some training rows, from their own fit of the stage before. */
function priorAfter(task: Task, stage: number, rows: Int32Array, earlier: Pilot | undefined): Prior {
  return earlier ? LATER_STAGES[stage - 1](task, earlier) : curvesPrior(task, () => fitAlone(task, rows));
}

export const sameRows = (a: Int32Array, b: Int32Array): boolean =>
  a.length === b.length && a.every((row, i) => row === b[i]);

const searched = (stages: readonly Stage[], rows: Int32Array): Pilot | undefined =>
  stages[stages.length - 1].pilots.find((pilot) => sameRows(pilot.rows, rows));

/** The prior of the last of some stages, as any training rows would learn it. */
export function priorOf(task: Task, stages: readonly Stage[], rows: Int32Array): Prior {
  return (
    searched(stages, rows)?.prior ?? priorAfter(task, stages.length - 1, rows, pilotOf(task, stages.slice(0, -1), rows))
  );
}

/** The fit of the last of some stages to any rows. Only their λ come from the search. */
export function pilotOf(task: Task, stages: readonly Stage[], rows: Int32Array): Pilot | undefined {
  if (stages.length === 0) return undefined;
  const { lambda, tolerance } = stages[stages.length - 1];
  const known = searched(stages, rows);
  if (known) return known;
  const prior = priorOf(task, stages, rows);
  const training = rowsUnder(task, prior, rows);
  const [fit] = solve(task, prior, training, PILOT_SLACK * tolerance, { lambdas: [lambda] });
  return { rows, x: training.x, prior, fit };
}

/** Goes down in λ for as long as the first split gains, and takes the λ that is best over all the splits. */
export function nextStage(
  task: Task,
  stages: readonly Stage[],
  { splits, measure, near = stages.at(-1) }: Search,
): Stage {
  const last = stages.at(-1);
  const unit = task.curvature / task.terms.data.sample.rows;
  const first = unit * (near ? Math.max(NEXT_NOISE.least, NEXT_NOISE.times * near.noise) : FIRST_NOISE);
  const tolerance = last ? Math.max(1e-7, ACCURACY * Math.min(last.left, Math.abs(1 - last.left))) : FIRST_TOLERANCE;
  // One small split may turn up too early for the others.
  const patience = splits.length > 1 ? 2 : 1;
  let lambdas = Array.from({ length: MOST_STEPS }, (_, step) => first * STEP ** step);
  const walks = splits.map(({ train, test }, k) => {
    const prior = priorAfter(task, stages.length, train, last?.pilots[k]);
    const [training, held] = [train, test].map((rows) => rowsUnder(task, prior, rows));
    const scoreOf = (fit: Solution): number => {
      const path = { solutions: [fit] } as PathData;
      const [{ weight, values }] = scoreRows(
        { paths: [], baseline: path },
        { ...held, family: task.family },
        measure,
        false,
        () => training,
      );
      return weight > 0 ? weight * values[0] : 0;
    };
    const alone = scoreOf(fitAlone(task, train).fit);
    const scores: number[] = [];
    let idle = 0;
    const until = (fit: Solution): boolean => {
      const [best, score] = [Math.min(...scores), scoreOf(fit)];
      scores.push(score);
      idle = scores.length === 1 || best - score > NOTICEABLE * Math.min(score, alone - score) ? 0 : idle + 1;
      return k === 0 && idle >= patience;
    };
    const fits = solve(task, prior, training, tolerance, { lambdas, until });
    lambdas = lambdas.slice(0, fits.length);
    return { rows: train, x: training.x, prior, fits, scores, alone };
  });
  const scores = lambdas.map((_, step) => walks.reduce((sum, walk) => sum + walk.scores[step], 0));
  const best = scores.reduce((least, score, step) => (score < scores[least] ? step : least), 0);
  return {
    lambda: lambdas[best],
    noise: lambdas[best] / unit,
    tolerance,
    score: scores[best],
    left: scores[best] / walks.reduce((sum, { alone }) => sum + alone, 0) || 0,
    pilots: walks.map(({ rows, x, prior, fits }) => ({ rows, x, prior, fit: fits[best] })),
  };
}
