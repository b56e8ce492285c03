import type { Fit } from "@shrinkfit/solvers";
import { total } from "../derivatives.js";
import { inverse } from "../inverse.js";
import type { Information } from "./information.js";
import { nodewise } from "./nodewise.js";

export interface Estimate {
  estimate: number;
  standardError: number;
}

/** The coefficients after a Newton step of the loss alone, which undoes what the penalty did to them. */
export interface Stepped {
  /** NaN for a feature that others determine. */
  coefficients: Estimate[];
  intercept?: Estimate;
  /** Of the t distribution; infinite where the family has no scale to estimate. */
  freedom: number;
  /** The rows' scatter about the fit, over what the family expects. */
  dispersion: number;
}

/** With the whole inverse of the Hessian, which must exist. At λ = 0 there is no step left to take. */
export function fullStep(fit: Fit, information: Information, rows: number, intercept: boolean): Stepped {
  const { gradient, hessian, means, curvature, scatter, knownScale } = information;
  const size = gradient.length;
  const covariance = inverse(size, (a, b) => hessian[a * size + b]);
  const times = (vector: Float64Array): Float64Array =>
    vector.map((_, a) => vector.reduce((sum, value, b) => sum + value * covariance[a * size + b], 0));
  const dot = (a: Float64Array, b: Float64Array): number => total(a.map((value, j) => value * b[j]));
  const step = times(gradient);
  const freedom = rows - size - Number(intercept);
  const dispersion = Math.max(0, scatter - dot(step, gradient)) / freedom;
  const scale = knownScale ? 1 : dispersion;
  const ofIntercept = {
    estimate: fit.intercept + dot(means, step),
    standardError: Math.sqrt(scale * (1 / curvature + dot(means, times(means)))),
  };
  return {
    coefficients: Array.from(step, (change, j) => ({
      estimate: fit.coefficients[j] - change,
      standardError: Math.sqrt(scale * covariance[j * size + j]),
    })),
    intercept: intercept ? ofIntercept : undefined,
    freedom: knownScale ? Infinity : freedom,
    dispersion,
  };
}

/**
 * With a sparse stand-in for the inverse. A fit with k coefficients has used up k of the n rows' residuals, so the step
 * is n/(n − k) times as long (Bellec and Zhang 2022).
 */
export function nodewiseStep(fit: Fit, information: Information, rows: number): Stepped {
  const { gradient, hessian, scatter, knownScale } = information;
  const freedom = Math.max(1, rows - fit.nonZeros - 1);
  const stretch = rows / freedom;
  const dispersion = scatter / freedom;
  const scale = stretch * (knownScale ? Math.max(1, dispersion) : dispersion);
  return {
    coefficients: nodewise(hessian, gradient, rows).map((left, j) => ({
      estimate: fit.coefficients[j] - (stretch * left.gradient) / left.squares,
      standardError: Math.sqrt(scale / left.squares),
    })),
    freedom: knownScale ? Infinity : freedom,
    dispersion,
  };
}
