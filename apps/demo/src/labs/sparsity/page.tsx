import { type Tile, Tiles } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { Cursor, Handle } from "../../ui/overlays.js";
import { labWorker } from "../common/client.js";
import { Lab, type Lesson, useLab } from "../common/lab.js";
import type { SparsityResult } from "./compute.js";
import { controls, type Settings } from "./controls.js";
import { covarianceFigure, geometryFigure, priceFigure, sinkingFigure } from "./figures.js";

const lesson: Lesson = {
  title: "Why L1 gives zeros",
  paragraphs: [
    "A penalty is a budget in disguise: find the lowest loss inside a ball. The L1 ball has corners on the axes, and a corner has a whole fan of normals, so many different gradients come to rest there, with a weight of exactly zero. The round L2 ball favours no point.",
    "The same fact in other words: L1 holds a weight at zero until its feature's covariance with the residual passes λ.",
  ],
  formulas: [
    String.raw`\min_w\ \text{loss}(w)\quad\text{with}\quad \|w\|_1 \le C\ \text{ or }\ \|w\|_2^2 \le C`,
    String.raw`\text{L1:}\quad w_j = 0 \ \text{ while }\ \bigl|\tfrac1n\, x_j^\top (y - Xw)\bigr| < \lambda`,
  ],
};

function compute(settings: Settings): Promise<SparsityResult> {
  return labWorker.call((api) => api.computeSparsity(settings));
}

function tiles({ solution, lambda, settings }: SparsityResult): Tile[] {
  const weight = (label: string, value: number): Tile => ({
    label,
    value,
    hint: value === 0 ? "exactly zero" : "in the model",
  });
  return [
    { label: "budget C", value: settings.budget, hint: settings.norm === "l1" ? "on |w₁| + |w₂|" : "on w₁² + w₂²" },
    { label: "equivalent λ", value: lambda, hint: lambda === 0 ? "the budget is slack" : "gives the same fit" },
    weight("w₁", solution.x),
    weight("w₂", solution.y),
  ];
}

function rounded(value: number, limit: number): number {
  return Number(Math.min(Math.max(value, -limit), limit).toFixed(2));
}

export function Sparsity(): VNode {
  const state = useLab(controls, compute);
  const { output, values, change } = state;
  const figures = useMemo(
    () => output && [geometryFigure, covarianceFigure, sinkingFigure, priceFigure].map((figure) => figure(output)),
    [output],
  );
  return (
    <Lab lesson={lesson} state={state}>
      {output && figures && (
        <>
          <Tiles tiles={tiles(output)} />
          <div class="pairs">
            <Chart figure={figures[0]}>
              <Handle
                label="The unpenalized fit"
                at={{ x: values.w1, y: values.w2 }}
                onMove={({ x, y }) => change({ w1: rounded(x, 2), w2: rounded(y, 2) })}
              />
            </Chart>
            <div class="stack">
              <Chart figure={figures[1]} />
              <Chart figure={figures[2]} />
            </div>
          </div>
          <Chart figure={figures[3]}>
            <Cursor at={values.budget} onMove={(budget) => change({ budget: rounded(budget, 4) })} />
          </Chart>
        </>
      )}
    </Lab>
  );
}
