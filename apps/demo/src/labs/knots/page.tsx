import { type Tile, Tiles } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { labWorker } from "../common/client.js";
import { ErrorChart } from "../common/error-chart.js";
import { Lab, type Lesson, useLab } from "../common/lab.js";
import type { KnotsResult } from "./compute.js";
import { controls, type Settings } from "./controls.js";
import { fitFigure, weightFigure } from "./figures.js";

const lesson: Lesson = {
  title: "Taming a curve with many knots",
  paragraphs: [
    "Join straight pieces at many knots, and a linear model can follow any shape, noise included. You need not choose the knots: offer plenty, and charge for each bend. The lasso keeps the few that the data pay for. Ridge keeps them all, and bends a little at each.",
    "Charge for rises instead, and the lasso draws steps. The best penalty is the one whose shape is the truth's. The workbench's “Find curves and pairs” offers both kinds of piece, and lets cross-validation set λ.",
  ],
  formulas: [
    String.raw`f(x) = b + \sum_k w_k \max(x - t_k,\ 0)`,
    String.raw`\min_w\ \frac1{2n}\sum_i \bigl(y_i - f(x_i)\bigr)^2 + \lambda \sum_k |w_k|`,
  ],
};

function compute(settings: Settings): Promise<KnotsResult> {
  return labWorker.call((api) => api.computeKnots(settings));
}

function tiles({ training, test, degreesOfFreedom, model, knots }: KnotsResult): Tile[] {
  return [
    { label: "training error", value: training },
    { label: "test error", value: test, hint: "on fresh points" },
    { label: "knots in use", value: model.nonZeros, hint: `of ${knots.length}` },
    { label: "degrees of freedom", value: degreesOfFreedom.toFixed(1), hint: `effective, of ${knots.length + 1}` },
  ];
}

export function Knots(): VNode {
  const state = useLab(controls, compute);
  const { output, values, change } = state;
  const figures = useMemo(() => output && [fitFigure(output), weightFigure(output)], [output]);
  return (
    <Lab lesson={lesson} state={state}>
      {output && figures && (
        <>
          <Tiles tiles={tiles(output)} />
          <Chart figure={figures[0]} />
          <div class="pairs">
            <ErrorChart errors={output.errors} lambda={values.lambda} onChange={change} />
            <Chart figure={figures[1]} />
          </div>
        </>
      )}
    </Lab>
  );
}
