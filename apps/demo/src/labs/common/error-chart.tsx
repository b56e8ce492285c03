import { colors, type Figure, formatNumber, type Point } from "@shrinkfit/plots";
import { least } from "d3-array";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { Cursor } from "../../ui/overlays.js";
import { line } from "./marks.js";
import type { Errors } from "./study.js";

const MEASURES = {
  number: { label: "mean squared error", top: 1, height: 240 },
  class: { label: "share misclassified", top: 0.5, height: 366 },
};

function errorFigure(errors: readonly Errors[], target: keyof typeof MEASURES): Figure {
  const { label, top, height } = MEASURES[target];
  const series = (name: keyof Errors): Point[] => errors.map((row) => ({ x: row.lambda, y: row[name] }));
  const best = least(errors, ({ test }) => test) as Errors;
  const weakest = least(errors, ({ lambda }) => lambda) as Errors;
  const verdict =
    best.test < weakest.test
      ? `Test error is lowest near λ = ${formatNumber(best.lambda)}.`
      : "Here a penalty does not lower the test error.";
  return {
    title: "Error against λ",
    caption: `${verdict} Drag across to set λ.`,
    legend: [
      { label: "training", color: colors.blue },
      { label: "test", color: colors.orange },
    ],
    plot: () => ({
      height,
      insetBottom: 2,
      x: { type: "log", label: "λ", domain: [1e-6, 10] },
      y: { label, domain: [0, Math.max(top, 1.5 * best.test)] },
      marks: [line(series("training"), colors.blue), line(series("test"), colors.orange)],
    }),
  };
}

interface ErrorChartProps {
  errors: readonly Errors[];
  target?: keyof typeof MEASURES;
  lambda: number;
  onChange(changes: { lambda: number }): void;
}

export function ErrorChart({ errors, target = "number", lambda, onChange }: ErrorChartProps): VNode {
  return (
    <Chart figure={useMemo(() => errorFigure(errors, target), [errors, target])}>
      <Cursor at={lambda} onMove={(to) => onChange({ lambda: Number(to.toPrecision(2)) })} />
    </Chart>
  );
}
