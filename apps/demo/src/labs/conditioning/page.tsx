import { formatNumber } from "@shrinkfit/plots";
import { type Tile, Tiles } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { labWorker } from "../common/client.js";
import { distance } from "../common/geometry.js";
import { Charts, Lab, type Lesson, useLab } from "../common/lab.js";
import type { ConditioningResult } from "./compute.js";
import { controls, type Settings } from "./controls.js";
import { rateFigure, stoppingFigure, systemFigure, valleyFigure } from "./figures.js";

const lesson: Lesson = {
  title: "Conditioning",
  paragraphs: [
    "When two equations say almost the same thing, a tiny change in the data moves their solution a long way. Shrink the gap and watch it jump. Then add λ: the solution is a little biased, but it stays put.",
    "The same flat valley makes gradient descent slow. With steps of 1/L, its pace is set by the least curvature μ against the greatest, L. Adding λ raises both, and so rounds the valley out.",
  ],
  formulas: [
    String.raw`\begin{bmatrix}1 & 2\\ 2 & 4-\varepsilon\end{bmatrix} w = \begin{bmatrix}4\\ 8-\varepsilon+\delta\end{bmatrix}`,
    String.raw`\frac{\mu}{2}\,\|w_k - w^*\|^2 \le f_k - f^* \le \Bigl(1-\frac{\mu}{L}\Bigr)^{2k}(f_0 - f^*)`,
  ],
};

const figures = [systemFigure, valleyFigure, rateFigure, stoppingFigure];

function compute(settings: Settings): Promise<ConditioningResult> {
  return labWorker.call((api) => api.computeConditioning(settings));
}

function tiles(result: ConditioningResult): Tile[] {
  const { before, after, truth, settings, descent } = result;
  return [
    { label: "the solution moved", value: distance(before, after), hint: `for a nudge of ${settings.nudge}` },
    { label: "condition number", value: result.condition, hint: "of the matrix X" },
    {
      label: "curvature ratio L/μ",
      value: result.penalizedGramCondition,
      hint: `${formatNumber(result.gramCondition)} without λ`,
    },
    {
      label: "distance from the truth",
      value: distance(after, truth),
      hint: `${formatNumber(distance(descent.stop.at, truth))} with early stopping`,
    },
  ];
}

export function Conditioning(): VNode {
  const state = useLab(controls, compute);
  return (
    <Lab lesson={lesson} state={state}>
      {state.output && <Tiles tiles={tiles(state.output)} />}
      {state.output && <Charts result={state.output} figures={figures} />}
    </Lab>
  );
}
