import { type Controls, choice, decades, linear, listed, sample, type Values } from "../common/controls.js";

export const controls = {
  knots: linear("Knots", 40, [4, 60, 2]),
  lambda: listed("Strength λ", 0.0022, decades(-6, 1, 6)),
  penalty: choice("Penalty", ["lasso", "Lasso"], ["ridge", "Ridge"]),
  piece: choice("Penalize", ["hinge", "Bends"], ["ramp", "Rises"]),
  truth: choice("True function", ["kinked", "Kinked"], ["smooth", "Smooth"], ["stepped", "Stepped"]),
  noise: linear("Noise", 0.3, [0, 0.6, 0.02]),
  sample,
} satisfies Controls;

export type Settings = Values<typeof controls>;
