import { type Controls, choice, linear, type Values } from "../common/controls.js";

export const SINKING_STEPS = 60;

export const controls = {
  norm: choice("Ball", ["l1", "L1 (lasso)"], ["l2", "L2 (ridge)"]),
  budget: linear("Budget C", 0.9, [0.05, 4, 0.05]),
  correlation: linear("Correlation", 0.3, [-0.9, 0.9, 0.05]),
  w1: linear("Unpenalized w₁", 1.7, [-2, 2, 0.05]),
  w2: linear("Unpenalized w₂", 0.5, [-2, 2, 0.05]),
} satisfies Controls;

export type Settings = Values<typeof controls>;
