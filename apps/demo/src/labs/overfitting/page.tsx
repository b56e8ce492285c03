import { formatPercent } from "@shrinkfit/plots";
import { type Tile, Tiles } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { Handle } from "../../ui/overlays.js";
import { labWorker } from "../common/client.js";
import { ErrorChart } from "../common/error-chart.js";
import { Lab, type LabState, type Lesson, useLab } from "../common/lab.js";
import type { BoundaryResult } from "./boundary.js";
import { addMove, applyMoves, controls, type Settings } from "./controls.js";
import type { CurveResult } from "./curve.js";
import { boundaryFigure, fitFigure, weightFigure } from "./figures.js";

const lesson: Lesson = {
  title: "Overfitting",
  paragraphs: [
    "A flexible polynomial can pass through every training point and still miss everything between them. A penalty on the weights gives up a little training error for a tamer curve. Raise λ: the effective degrees of freedom fall, and so, for a while, does the test error.",
    "Small weights mean a small curve only in an orthogonal basis: switch to monomials to see the two part ways. A penalty can also carry a belief: if the truth is symmetric, penalize the odd powers only.",
  ],
  formulas: [
    String.raw`\min_w\ \frac1n\sum_{i=1}^n \text{loss}\Bigl(y_i,\ \sum_q w_q\,\varphi_q(x_i)\Bigr) + \lambda\,\Omega(w)`,
    String.raw`\Omega_{\text{ridge}} = \tfrac12\textstyle\sum w_q^2 \qquad \Omega_{\text{lasso}} = \sum |w_q|`,
  ],
};

type Result = CurveResult | BoundaryResult;

interface ViewProps<Shown> {
  result: Shown;
  state: LabState<typeof controls, Result>;
}

function compute(settings: Settings): Promise<Result> {
  return labWorker.call<Result>((api) =>
    settings.view === "curve" ? api.computeCurve(settings) : api.computeBoundary(settings),
  );
}

function tiles(result: Result): Tile[] {
  const { training, test, degreesOfFreedom, model } = result;
  const show = (error: number): string | number => (result.view === "curve" ? error : formatPercent(error));
  const shared = [
    { label: "training error", value: show(training) },
    { label: "test error", value: show(test), hint: "on fresh points" },
    {
      label: "degrees of freedom",
      value: degreesOfFreedom.toFixed(1),
      hint: `effective, of ${model.coefficients.length + 1}`,
    },
  ];
  if (result.view === "boundary") return [...shared, { label: "non-zero weights", value: model.nonZeros }];
  return [
    ...shared,
    { label: "size of the weights", value: result.squaredWeights, hint: "Σw²" },
    { label: "size of the curve", value: result.variance, hint: "its variance over x" },
  ];
}

function CurveView({ result, state }: ViewProps<CurveResult>): VNode {
  const { moved } = state.values;
  const [fit, weights] = useMemo(() => [fitFigure(result), weightFigure(result)], [result]);
  return (
    <>
      <Chart figure={fit}>
        {applyMoves(result.drawn, moved).map((point, k) => (
          <Handle
            key={k}
            label={`Point ${k + 1}`}
            at={point}
            onMove={(to) => state.change({ moved: addMove(moved, k, to) })}
          />
        ))}
      </Chart>
      <div class="pairs">
        <ErrorChart errors={result.errors} lambda={state.values.lambda} onChange={state.change} />
        <Chart figure={weights} />
      </div>
    </>
  );
}

function BoundaryView({ result, state }: ViewProps<BoundaryResult>): VNode {
  return (
    <div class="pairs">
      <Chart figure={useMemo(() => boundaryFigure(result), [result])} />
      <ErrorChart errors={result.errors} target="class" lambda={state.values.lambda} onChange={state.change} />
    </div>
  );
}

export function Overfitting(): VNode {
  const state = useLab(controls, compute);
  const { output } = state;
  return (
    <Lab lesson={lesson} state={state}>
      {output && <Tiles tiles={tiles(output)} />}
      {output?.view === "curve" && <CurveView result={output} state={state} />}
      {output?.view === "boundary" && <BoundaryView result={output} state={state} />}
    </Lab>
  );
}
