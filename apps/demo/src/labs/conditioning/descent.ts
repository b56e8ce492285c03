import { asMatrix, type Matrix, multiply } from "@shrinkfit/linalg";
import type { Point } from "@shrinkfit/plots";
import { type Fit, type FitOptions, gradientDescent } from "@shrinkfit/solvers";
import { seededRandom, stopEarly } from "@shrinkfit/validation";
import { bowl } from "../common/bowl.js";
import { decades } from "../common/controls.js";
import { distance, heightAt, point } from "../common/geometry.js";
import { STEPS } from "./controls.js";

export interface Step {
  step: number;
  at: Point;
  /** How far the objective is above its minimum, with the bound on that from above and from below. */
  excess: number;
  predicted: number;
  lowerBound: number;
  validationError: number;
}

export interface Descent {
  /** Spaced evenly on a log axis. */
  steps: Step[];
  /** The step that does best on the validation rows. */
  stop: Step;
}

export interface Valley {
  x: Matrix;
  y: ArrayLike<number>;
  options: FitOptions & { lambda: number };
  minimum: Fit;
  strongConvexity: number;
  smoothness: number;
}

const SHOWN_STEPS = new Set([0, ...decades(0, Math.log10(STEPS), 20).map(Math.round)]);
const VALIDATION_ROWS = 8;

/** Further noisy measurements of the true weights. */
function validationRows(truth: Point, seed: number): { x: Matrix; y: Float64Array } {
  const { normal } = seededRandom(seed);
  const x = asMatrix(Array.from({ length: VALIDATION_ROWS }, () => [normal(), normal()]));
  return { x, y: multiply(x, [truth.x, truth.y]).map((value) => value + 0.3 * normal()) };
}

export function descend(valley: Valley, truth: Point, seed: number): Descent {
  const { x, y, options, minimum, strongConvexity, smoothness } = valley;
  const iterates = [
    ...gradientDescent(x, y, { ...options, step: 1 / smoothness, iterations: STEPS, tolerance: Number.MIN_VALUE }),
  ];
  const shown = iterates.filter(({ iteration }) => SHOWN_STEPS.has(iteration));
  const { best, scores } = stopEarly(shown, { ...validationRows(truth, seed), patience: shown.length });
  const bottom = point(minimum.coefficients);
  // The difference of two objectives would lose a small excess to rounding.
  const shape = bowl(x, bottom, options.lambda);
  const firstExcess = heightAt(shape, { x: 0, y: 0 });
  const steps = shown.map(({ iteration, coefficients }, k) => {
    const at = point(coefficients as Float64Array);
    return {
      step: iteration,
      at,
      excess: heightAt(shape, at),
      predicted: firstExcess * (1 - strongConvexity / smoothness) ** (2 * iteration),
      lowerBound: (strongConvexity / 2) * distance(at, bottom) ** 2,
      validationError: scores[k],
    };
  });
  return { steps, stop: steps[shown.indexOf(best)] };
}
