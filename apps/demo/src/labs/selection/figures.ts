import * as Plot from "@observablehq/plot";
import { colors, type Figure, type Point, zeroLine } from "@shrinkfit/plots";
import { dots, rings } from "../common/marks.js";
import type { Comparison } from "./comparison.js";
import type { Recovery } from "./recovery.js";

function featureAxis(count: number, width: number): Plot.ScaleOptions {
  const domain = Array.from({ length: count }, (_, j) => j + 1);
  return {
    type: "band",
    label: "feature",
    domain,
    ticks: domain.filter((j) => j % (width > 400 ? 2 : 5) === 0),
    padding: 0.2,
  };
}

export function choiceFigure({ truth, choices }: Comparison): Figure {
  const picks = choices.flatMap(({ method, features }) =>
    features.map((j) => ({ method, feature: j + 1, right: truth[j] !== 0 })),
  );
  const place = { x: "feature", y: "method", r: 5.5 };
  return {
    title: "What each method picks",
    caption: "Each may pick as many features as the truth has.",
    legend: [
      { label: "a true feature", color: colors.blue, shape: "dot" },
      { label: "a false one", color: colors.orange, shape: "ring" },
    ],
    plot: (width) => ({
      height: 240,
      marginTop: 8,
      marginLeft: 78,
      x: featureAxis(truth.length, width),
      y: { type: "band", domain: choices.map(({ method }) => method) },
      marks: [
        Plot.cellX(choices[0].features, { x: (j) => j + 1, fill: colors.blue, fillOpacity: 0.1, rx: 4 }),
        Plot.dot(
          picks.filter(({ right }) => right),
          { ...place, fill: colors.blue },
        ),
        Plot.dot(
          picks.filter(({ right }) => !right),
          { ...place, r: 4.5, stroke: colors.orange, strokeWidth: 2, fill: colors.surface },
        ),
      ],
    }),
  };
}

export function filterFigure({ truth, scores }: Comparison): Figure {
  return {
    title: "What the filter sees",
    caption: "A useless neighbour of a strong feature can look better than a true one.",
    legend: [
      { label: "true", color: colors.blue, shape: "dot" },
      { label: "useless", color: colors.faint, shape: "dot" },
    ],
    plot: (width) => ({
      height: 240,
      x: featureAxis(truth.length, width),
      y: { label: "correlation with y, in size", domain: [0, 1] },
      color: { type: "identity" },
      marks: [
        Plot.barY(scores, {
          x: (_, j) => j + 1,
          y: Plot.identity,
          fill: (_, j) => (truth[j] ? colors.blue : colors.faint),
          rx: 2,
        }),
      ],
    }),
  };
}

const VISIBLE = 0.002;

function spikes(weights: Float64Array): Point[] {
  return Array.from(weights, (y, j) => ({ x: j + 1, y })).filter(({ y }) => Math.abs(y) > VISIBLE);
}

function signalFigure(title: string, caption: string, truth: Float64Array, found: Float64Array): Figure {
  return {
    title,
    caption,
    legend: [
      { label: "the signal", color: colors.green, shape: "ring" },
      { label: "recovered", color: colors.blue, shape: "dot" },
    ],
    plot: () => ({
      height: 300,
      x: { label: "unknown", domain: [0, truth.length + 1] },
      y: { label: "value", domain: [-2, 2], clamp: true },
      marks: [
        zeroLine(),
        Plot.ruleX(spikes(found), { x: "x", y: "y", stroke: colors.blue }),
        dots(spikes(found), colors.blue, { r: 2.5, stroke: "none" }),
        rings(spikes(truth), colors.green, { r: 6 }),
      ],
    }),
  };
}

export function l1Figure({ truth, l1 }: Recovery): Figure {
  return signalFigure("Smallest L1 norm", "Given enough measurements, it is the signal itself.", truth, l1);
}

export function l2Figure({ truth, l2 }: Recovery): Figure {
  return signalFigure(
    "Smallest L2 norm",
    "It fits the same measurements, but smears the signal everywhere.",
    truth,
    l2,
  );
}
