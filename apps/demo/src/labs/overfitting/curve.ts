import type { Point } from "@shrinkfit/plots";
import { predictLink } from "@shrinkfit/solvers";
import { meanSquaredError, seededRandom } from "@shrinkfit/validation";
import { mean, sum } from "d3-array";
import { cellCentres } from "../common/geometry.js";
import { rememberLast } from "../common/remember.js";
import { type Errors, errorCurve, type Outcome, outcomeAt, type Study } from "../common/study.js";
import { basisOf, penalties } from "./basis.js";
import { applyMoves, type Settings } from "./controls.js";

const TRAINING_ROWS = 16;
const GRID = cellCentres(300);

const targets: Record<Settings["target"], (x: number) => number> = {
  wave: (x) => Math.sin(3 * x + 0.4) * (0.9 + 0.3 * x),
  even: (x) => 0.9 * Math.cos(3.4 * x),
};

const prepare = rememberLast((settings: Omit<Settings, "lambda">) => {
  const random = seededRandom(settings.sample);
  const truth = targets[settings.target];
  const observe = (x: number): Point => ({ x, y: truth(x) + settings.noise * random.normal() });
  const drawn = Array.from({ length: TRAINING_ROWS }, (_, i) =>
    observe((2 * (i + random.uniform())) / TRAINING_ROWS - 1),
  );
  const points = applyMoves(drawn, settings.moved);

  const basis = basisOf(settings, false).fit([[-1], [1]]);
  const rows = (from: Point[]): Study["train"] => ({
    x: basis.apply(from.map(({ x }) => [x])),
    y: from.map(({ y }) => y),
  });
  // Column j holds the power j + 1. A factor of 0 leaves it free.
  const penaltyFactors = Array.from({ length: settings.degree }, (_, j) =>
    Number(settings.powers === "all" || j % 2 === 0),
  );
  const study: Study = {
    train: rows(points),
    test: rows(GRID.map(observe)),
    options: { penalty: penalties[settings.penalty], penaltyFactors, standardize: false },
    error: meanSquaredError,
  };
  return { study, drawn, errors: errorCurve(study, 4), truth: GRID.map((x) => ({ x, y: truth(x) })) };
});

export interface CurveResult extends Outcome {
  view: "curve";
  settings: Settings;
  /** The training points before any was dragged. */
  drawn: Point[];
  truth: Point[];
  fitted: Point[];
  errors: Errors[];
  /** Σw², and the variance of the fitted curve, which it equals in an orthonormal basis. */
  squaredWeights: number;
  variance: number;
}

export function computeCurve(settings: Settings): CurveResult {
  const { lambda, ...rest } = settings;
  const { study, ...prepared } = prepare(rest);
  const outcome = outcomeAt(study, lambda);
  const values = predictLink(outcome.model, study.test.x);
  const level = mean(values) ?? 0;
  return {
    view: "curve",
    settings,
    ...prepared,
    ...outcome,
    fitted: GRID.map((x, i) => ({ x, y: values[i] })),
    squaredWeights: sum(outcome.model.coefficients, (weight) => weight ** 2),
    variance: mean(values, (value) => (value - level) ** 2) ?? 0,
  };
}
