// An automatic grid is solved a stretch at a time. Fits with many terms are the dearest, and far past the best λ.
import { GRID_STEPS, type PathRequest, type Problem, suitsMoments } from "@shrinkfit/solvers/internal";

// The grid goes on past its end while its last few steps still improve the score by this share, down to a floor.
const NOTICEABLE = 1e-3;
const LAST_STEPS = 5;
const FLOOR = 1e-10;
const EXTENSION_STEPS = 25;

// The curve has turned up once it is this far past its least error: in steps, as a share, and in standard errors.
const TURN = { steps: 6, share: 0.005, standardErrors: 3 };
// Terms overfit when they are many for the rows. On few rows the curve is too noisy to be sure of, and no fit is dear.
const ROWS_PER_TERM = 6;
const LEAST_ROWS = 400;
// Fewer terms can still overfit. Where each fit passes over many numbers, the last third of the grid is then worth sparing.
const ROWS_PER_COEFFICIENT = 30;
const DEAR_NUMBERS = 2 ** 19;
const FIRST_STEPS = 65;
const MANY_COLUMNS = 500;
const FEW_SHARE = 1 / 3;

/** Where a stretch ends: at a fit with more than `mostTerms` terms for each output, or after `mostSteps` fits. */
export type Pause = Pick<PathRequest, "mostTerms" | "mostSteps">;

/** Some λ to solve, by default those of the automatic grid. */
export interface Stretch extends Pause {
  lambdas?: readonly number[];
}

/** The curve so far. */
export interface CurveSoFar {
  lambdas: readonly number[];
  /** Lower is better. */
  errors: readonly number[];
  indexMin: number;
  /** The standard error of the rise from the least error to the last. */
  riseError: number;
}

/** Where the first stretch ends, if it does. */
export function firstPause({ rows, settings: { penalty } }: Problem): Pause {
  // Only then do terms enter by degrees, and is a later start from nothing sure to find the same fits.
  const isLassoLike = Boolean(penalty.threshold?.(1, 1)) && !penalty.concavity;
  const { x, family } = rows;
  if (!isLassoLike || x.rows < LEAST_ROWS) return {};
  const canOverfit = ROWS_PER_COEFFICIENT * x.columns * family.classes >= x.rows;
  const isDear = x.values.length * family.classes >= DEAR_NUMBERS && !suitsMoments(rows, GRID_STEPS);
  return {
    mostTerms: Math.ceil(x.rows / ROWS_PER_TERM),
    mostSteps: canOverfit && isDear ? FIRST_STEPS : undefined,
  };
}

/** Whether the fits of a stretch use so few of many columns that a Gram matrix of them all would not pay. */
export function usesFewTerms({ mostTerms = Infinity }: Stretch, columns: number): boolean {
  return columns >= MANY_COLUMNS && mostTerms <= FEW_SHARE * columns;
}

export function isStillFalling({ errors, indexMin }: CurveSoFar): boolean {
  const fall = errors[indexMin - LAST_STEPS] - errors[indexMin];
  return indexMin === errors.length - 1 && fall > NOTICEABLE * Math.abs(errors[indexMin]);
}

function hasTurnedUp({ errors, indexMin, riseError }: CurveSoFar): boolean {
  const last = errors.length - 1;
  const rise = errors[last] - errors[indexMin];
  const isWorstSince = errors.slice(indexMin).every((error) => error <= errors[last]);
  const isSure = riseError > 0 && rise > TURN.standardErrors * riseError;
  return last - indexMin >= TURN.steps && rise > TURN.share * Math.abs(errors[indexMin]) && isWorstSince && isSure;
}

/** The grid's next steps, at the same spacing. */
function continuation(lambdas: readonly number[], steps: number): number[] {
  const ratio = (lambdas[lambdas.length - 1] / lambdas[0]) ** (1 / (lambdas.length - 1));
  const next = Array.from({ length: steps }, (_, step) => lambdas[0] * ratio ** (lambdas.length + step));
  return next.filter((lambda) => lambda >= FLOOR * lambdas[0]);
}

/** What is still worth solving: the rest of the grid unless the curve has turned up, and more while it falls. */
export function nextStretch(curve: CurveSoFar, { mostTerms }: Stretch): Stretch | undefined {
  const { lambdas } = curve;
  const left = GRID_STEPS - lambdas.length;
  if (left > 0) {
    return hasTurnedUp(curve)
      ? undefined
      : { lambdas: continuation(lambdas, left), mostTerms: mostTerms && 2 * mostTerms };
  }
  const more = isStillFalling(curve) ? continuation(lambdas, EXTENSION_STEPS - left) : [];
  return more.length > 0 ? { lambdas: more } : undefined;
}
