import { type Controls, linear, listed, sample, steps, type Values } from "../common/controls.js";

export const ROWS = 30;
export const MODEL_DEGREE = 15;
export const TARGET_DEGREES = [5, 15, 20, 30, 50, 100];
/** Beyond the best λ of the noisiest setting. */
export const LARGEST_LAMBDA = 5;

export const controls = {
  variance: linear("Noise σ²", 0.25, [0, 1, 0.05]),
  complexity: listed("Target degree Qf", 15, TARGET_DEGREES),
  lambda: listed("Weight decay λ", 0.5, [
    ...steps(0, 2, 0.05),
    ...steps(2.1, 3, 0.1),
    ...steps(3.25, LARGEST_LAMBDA, 0.25),
  ]),
  sample,
} satisfies Controls;

/** The slider's values, and more near 0, where the curves bend sharply. */
export const LAMBDAS = [0, 0.001, 0.003, 0.01, 0.02, 0.035, ...controls.lambda.stops.slice(1)];

export type Settings = Values<typeof controls>;
