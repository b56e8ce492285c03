import { type Controls, decades, linear, listed, type Values } from "../common/controls.js";

export const STEPS = 2000;

export const controls = {
  gap: listed("Gap from singular, ε", 0.79, decades(-3, 0, 10)),
  nudge: listed("Nudge to y₂, δ", 0.5, [0, ...decades(-3, -0.3, 10)]),
  lambda: listed("Ridge penalty λ", 0, [0, ...decades(-4, 1, 5)]),
  sample: linear("Validation sample", 1, [1, 50, 1]),
} satisfies Controls;

export type Settings = Values<typeof controls>;
