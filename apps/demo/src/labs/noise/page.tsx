import { type Figure, formatNumber } from "@shrinkfit/plots";
import { TableCard, type TextTable } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { Cursor } from "../../ui/overlays.js";
import { labWorker } from "../common/client.js";
import { Lab, type Lesson, useLab } from "../common/lab.js";
import { controls, LAMBDAS, LARGEST_LAMBDA, type Settings } from "./controls.js";
import { type Expectation, expectation, nearest, TRIALS, useTotals } from "./expectation.js";
import { expectationFigure, sampleFigure, setupName } from "./figures.js";
import type { NoiseSample } from "./sample.js";
import type { Totals } from "./simulation.js";

const lesson: Lesson = {
  title: "More noise needs more regularization",
  paragraphs: [
    "Draw 30 points and fit a polynomial of degree 15. Do it thousands of times, and average the error. With clean data from a target that the model can express, any penalty only hurts. Add noise, and the best λ moves right.",
    "A target too complex for the model does the same, with no randomness at all: what the model cannot express acts as noise. The experiment follows Abu-Mostafa, Magdon-Ismail and Lin, Learning From Data; its λ is 30 times that of Shrinkfit's ridge.",
  ],
  formulas: [
    String.raw`y = \sum_{q=0}^{Q_f} a_q P_q(x) + \sigma\varepsilon \qquad w = (Z^\top Z + \lambda I)^{-1} Z^\top y`,
    String.raw`\text{error} = \sigma^2 + \sum_q \frac{(w_q - a_q)^2}{2q + 1}`,
  ],
};

function compute(settings: Settings): Promise<NoiseSample> {
  return labWorker.call((api) => api.computeNoiseSample(settings));
}

function references(totals: Totals): { setups: Expectation[]; figures: Figure[] } {
  const noisy = [0, 0.25, 0.5].map((variance) => expectation(totals, { variance, complexity: 15 }));
  const complex = [15, 30, 100].map((complexity) => expectation(totals, { variance: 0, complexity }));
  return {
    setups: [...noisy, ...complex.slice(1)],
    figures: [
      expectationFigure("Stochastic noise", "The noisier the points, the larger the best λ (the dots).", noisy),
      expectationFigure("A target too complex", "No noise is added, yet the best λ grows all the same.", complex),
    ],
  };
}

function errorTable(yours: Expectation, setups: Expectation[], lambda: number, trials: number): TextTable {
  return {
    title: "Expected error",
    caption: `The mean of ${formatNumber(trials)} trials${trials < TRIALS ? `, on the way to ${formatNumber(TRIALS)}` : ""}.`,
    head: ["setting", `at λ = ${lambda}`, "best λ", "at best"],
    rows: [yours, ...setups].map((setup) => [
      setup === yours ? `Yours: ${setupName(setup)}` : setupName(setup),
      Number(nearest(setup.curve, lambda, ({ x }) => x).y.toFixed(3)),
      setup.best.x,
      Number(setup.best.y.toFixed(3)),
    ]),
  };
}

export function Noise(): VNode {
  const state = useLab(controls, compute);
  const { variance, complexity } = state.values;
  const lambda = nearest(LAMBDAS, state.values.lambda, Number);
  const { totals, error, retry } = useTotals();
  const sample = useMemo(() => state.output && sampleFigure(state.output), [state.output]);
  const fixed = useMemo(() => totals && references(totals), [totals]);
  const yours = useMemo(() => {
    const setup = totals && expectation(totals, { variance, complexity });
    const caption = "The mean over many such trials. Drag across to set λ.";
    return setup && { setup, figure: expectationFigure("Your setting", caption, [setup], LARGEST_LAMBDA) };
  }, [totals, variance, complexity]);

  function retryBoth(): void {
    state.retry();
    retry();
  }

  return (
    <Lab lesson={lesson} state={{ ...state, error: state.error ?? error, retry: retryBoth }}>
      {totals && sample && fixed && yours && (
        <>
          <div class="pairs">
            <Chart figure={sample} />
            <Chart figure={yours.figure}>
              <Cursor
                at={lambda}
                onMove={(to) => state.change({ lambda: nearest(controls.lambda.stops, to, Number) })}
              />
            </Chart>
            {fixed.figures.map((figure) => (
              <Chart key={figure.title} figure={figure} />
            ))}
          </div>
          <TableCard table={errorTable(yours.setup, fixed.setups, lambda, totals.trials)} />
        </>
      )}
    </Lab>
  );
}
