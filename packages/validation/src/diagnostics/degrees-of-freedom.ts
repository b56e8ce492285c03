import type { MatrixInput } from "@shrinkfit/linalg";
import { TooLargeError } from "@shrinkfit/linalg/spectral";
import type { AnyFit, FitOptions, Target } from "@shrinkfit/solvers";
import { type PathData, type StandardizedProblem, toFit } from "@shrinkfit/solvers/internal";
import { hatTrace, hatWork, traceFromMatrix } from "./hat.js";
import { LossHessian } from "./loss-hessian.js";
import { movingCoordinates, type PenaltyHessian, penaltyHessian } from "./penalty-hessian.js";
import { isLinearSmoother, smootherOf, smootherTrace } from "./smoother.js";
import { rowsWithWeight, type Studied, study, studyOf } from "./study.js";
import type { Effective } from "./without-folds.js";

// In multiplications. A path that would cost more is worked out at some fits, and interpolated between them.
const PATH_WORK = 2e10;
const LEAST_ANCHORS = 7;
// Beyond this order, one spectrum costs more than a path's Cholesky factors.
const SPECTRUM_ORDER = 600;
const SHARED_ORDER = 1000;

/** A fit, with the least and the most degrees of freedom that its moving coordinates could have. */
interface Step {
  studied: Studied;
  coordinates: number[];
  penalty: PenaltyHessian;
  least: number;
  most: number;
}

function stepOf(studied: Studied, rows: number): Step {
  const { classes, width, settings } = studied.problem;
  const coordinates = movingCoordinates(studied);
  // Adding one number to a feature's coefficient in every class changes nothing.
  const independent = Math.max(1, classes - 1);
  const counts = new Int32Array(width);
  let count = 0;
  for (const at of coordinates) count += Number(counts[at % width]++ < independent);
  return {
    studied,
    coordinates,
    penalty: penaltyHessian(studied, coordinates),
    least: settings.intercept ? independent : 0,
    most: Math.min(count, rows * independent),
  };
}

/** Whether the penalty is straight where the coefficients lie, as the lasso is, so that each counts fully. */
function isCount({ studied, penalty, least, most }: Step): boolean {
  return most === least || (studied.lambda > 0 && penalty.diagonal.every((curvature) => curvature === 0));
}

/** What the trace would be if the features were uncorrelated. */
function roughTrace({ studied, coordinates, penalty, most }: Step): number {
  const diagonal = new LossHessian(studied, coordinates).roughDiagonal();
  return Math.min(
    most,
    diagonal.reduce((sum, value, a) => sum + value / (value + penalty.diagonal[a]), 0),
  );
}

/** How to get a step's trace, and what that costs. A gaussian loss has one Hessian for the whole path. */
function tracer(steps: readonly Step[]): { work(step: Step): number; trace(step: Step): number } {
  const [{ studied }] = steps;
  const { rows, classes, settings } = studied.problem;
  const height = rows.x.rows * classes;
  const union = rows.family.quadratic
    ? [...new Set(steps.flatMap((step) => step.coordinates.slice(0, SHARED_ORDER + 1)))]
    : [];
  if (union.length === 0 || union.length > Math.min(height, SHARED_ORDER)) {
    return {
      work: ({ penalty }) => hatWork(height, penalty),
      trace: (step) => hatTrace(new LossHessian(step.studied, step.coordinates), step.penalty, settings.threads),
    };
  }
  const whole = new LossHessian(studied, union).matrix();
  const placeOf = new Map(union.map((at, place) => [at, place]));
  return {
    work: ({ coordinates }) => 4 * coordinates.length ** 3,
    trace({ coordinates, penalty }) {
      const places = coordinates.map((at) => placeOf.get(at) as number);
      const part = new Float64Array(places.length ** 2);
      for (let a = 0, at = 0; a < places.length; a++)
        for (const place of places) part[at++] = whole[places[a] * union.length + place];
      return traceFromMatrix(part, penalty);
    },
  };
}

/** Traces at evenly spaced steps, and between them a straight line in log odds, which a single eigenvalue would follow. */
function interpolate(steps: readonly Step[], anchors: number, trace: (step: Step) => number): number[] {
  const places = Array.from({ length: anchors }, (_, k) => Math.round((k * (steps.length - 1)) / (anchors - 1)));
  const logOdds = places.map((place) => {
    const { least, most } = steps[place];
    const share = Math.min(Math.max((trace(steps[place]) - least) / (most - least), 1e-9), 1 - 1e-9);
    return Math.log(share / (1 - share));
  });
  return steps.map(({ least, most }, place) => {
    const next = Math.max(
      1,
      places.findIndex((anchor) => anchor >= place),
    );
    const along = (place - places[next - 1]) / (places[next] - places[next - 1]);
    return least + (most - least) / (1 + Math.exp((along - 1) * logOdds[next - 1] - along * logOdds[next]));
  });
}

function traces(steps: readonly Step[]): Effective {
  if (steps.length === 0) return { degreesOfFreedom: [], approximate: false };
  const { work, trace } = tracer(steps);
  const total = steps.reduce((sum, step) => sum + work(step), 0);
  if (total === Infinity) return { degreesOfFreedom: steps.map(roughTrace), approximate: true };
  const watched = (step: Step): number => {
    step.studied.problem.settings.report(undefined);
    return trace(step);
  };
  const anchors = Math.max(LEAST_ANCHORS, Math.floor((steps.length * PATH_WORK) / total));
  const approximate = anchors < steps.length;
  return { degreesOfFreedom: approximate ? interpolate(steps, anchors, watched) : steps.map(watched), approximate };
}

function bySpectrum(problem: StandardizedProblem, { solutions }: PathData): Effective | undefined {
  if (!isLinearSmoother(problem) || Math.min(problem.features, problem.shares.length) > SPECTRUM_ORDER)
    return undefined;
  try {
    const smoother = smootherOf(problem);
    return { degreesOfFreedom: solutions.map(({ lambda }) => smootherTrace(smoother, lambda)), approximate: false };
  } catch (error) {
    if (error instanceof TooLargeError) return undefined;
    throw error;
  }
}

export function pathFreedom(problem: StandardizedProblem, path: PathData): Effective {
  const spectral = bySpectrum(problem, path);
  if (spectral) return spectral;
  const rows = rowsWithWeight(problem);
  const curved = new Map<Step, number>();
  const degreesOfFreedom = path.solutions.map((solution, index) => {
    const step = stepOf(studyOf(problem, toFit(path, solution)), rows);
    if (!isCount(step)) curved.set(step, index);
    return step.most;
  });
  const steps = [...curved.keys()].sort((a, b) => b.studied.lambda - a.studied.lambda);
  const found = traces(steps);
  for (const [k, step] of steps.entries()) degreesOfFreedom[curved.get(step) as number] = found.degreesOfFreedom[k];
  return { degreesOfFreedom, approximate: found.approximate };
}

/**
 * The trace of the hat matrix, Σ ∂ŷᵢ/∂yᵢ, with the intercept. For the lasso that is the number of coefficients that are
 * not 0 (Zou, Hastie and Tibshirani, 2007), and the same count is used for `mcp`, `scad` and `l0`.
 */
export function effectiveDegreesOfFreedom(x: MatrixInput, y: Target, fit: AnyFit, options: FitOptions = {}): number {
  const studied = study(["effectiveDegreesOfFreedom"], x, y, fit, options);
  const step = stepOf(studied, rowsWithWeight(studied.problem));
  return isCount(step) ? step.most : traces([step]).degreesOfFreedom[0];
}

/** A few figures for each λ of a path. */
export interface PathSummary extends Effective {
  lambdas: number[];
  nonZeros: number[];
  /** The objective is `loss` + `penalty`. */
  loss: number[];
  penalty: number[];
}

/** How large each fit of a path is, and how its objective divides. */
export function pathSummary(x: MatrixInput, y: Target, path: PathData, options: FitOptions = {}): PathSummary {
  const { problem } = study(["pathSummary"], x, y, path, options);
  const { solutions } = path;
  return {
    lambdas: solutions.map(({ lambda }) => lambda),
    nonZeros: solutions.map(({ indices }) => indices.length),
    loss: solutions.map(({ loss }) => loss),
    penalty: solutions.map(({ penalty }) => penalty),
    ...pathFreedom(problem, path),
  };
}
