import { type Controls, choice, linear, sample, type Values } from "../common/controls.js";

const comparing = ["view", "compare"] as const;
const recovering = ["view", "recover"] as const;

export const controls = {
  view: choice("View", ["compare", "Four methods"], ["recover", "Sparse recovery"]),
  rows: { ...linear("Rows", 50, [20, 120, 5]), when: comparing },
  size: { ...linear("True features", 4, [1, 6, 1]), when: comparing },
  correlation: { ...linear("Correlation", 0.7, [0, 0.95, 0.05]), when: comparing },
  noise: { ...linear("Noise", 1, [0, 3, 0.1]), when: comparing },
  measurements: { ...linear("Measurements", 36, [8, 72, 2]), when: recovering },
  spikes: { ...linear("Non-zeros in the signal", 6, [1, 20, 1]), when: recovering },
  sample,
} satisfies Controls;

export type Settings = Values<typeof controls>;
