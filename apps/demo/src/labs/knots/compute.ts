import { asMatrix } from "@shrinkfit/linalg";
import type { Point } from "@shrinkfit/plots";
import { lasso, ridge } from "@shrinkfit/regularizers";
import { predictLink } from "@shrinkfit/solvers";
import { meanSquaredError, seededRandom } from "@shrinkfit/validation";
import { pairs } from "d3-array";
import { cellCentres, evenly } from "../common/geometry.js";
import { rememberLast } from "../common/remember.js";
import { type Errors, errorCurve, type Outcome, outcomeAt, type Study } from "../common/study.js";
import type { Settings } from "./controls.js";

const TRAINING_ROWS = 80;
const GRID = cellCentres(400);

const truths: Record<Settings["truth"], (x: number) => number> = {
  kinked: (x) => Math.max(-0.8, 1.1 - 2.4 * Math.abs(x - 0.3)),
  smooth: (x) => Math.sin(4 * x) * (0.9 + 0.3 * x),
  stepped: (x) => (x < -0.4 ? -0.8 : x < 0.3 ? 0.9 : 0),
};

/** The piece of the curve that starts at one knot. The weight of a hinge is a bend, and that of a ramp a rise. */
const pieces: Record<Settings["piece"], (x: number, knot: number, next: number) => number> = {
  hinge: (x, knot) => Math.max(x - knot, 0),
  ramp: (x, knot, next) => Math.min(Math.max((x - knot) / (next - knot), 0), 1),
};

const prepare = rememberLast((settings: Omit<Settings, "lambda">) => {
  const random = seededRandom(settings.sample);
  const truth = truths[settings.truth];
  const observe = (x: number): Point => ({ x, y: truth(x) + settings.noise * random.normal() });
  const points = cellCentres(TRAINING_ROWS).map((x) => observe(x + (2 * random.uniform() - 1) / TRAINING_ROWS));
  const spans = pairs(evenly(-1, 1, settings.knots + 1));
  const rows = (from: Point[]): Study["train"] => ({
    x: asMatrix(from.map(({ x }) => spans.map((span) => pieces[settings.piece](x, ...span)))),
    y: from.map(({ y }) => y),
  });
  const study: Study = {
    train: rows(points),
    test: rows(GRID.map(observe)),
    options: { penalty: settings.penalty === "lasso" ? lasso() : ridge(), standardize: false },
    error: meanSquaredError,
  };
  const curve = ({ model }: Outcome): Point[] =>
    Array.from(predictLink(model, study.test.x), (y, i) => ({ x: GRID[i], y }));
  return {
    study,
    curve,
    points,
    knots: spans.map(([knot]) => knot),
    truth: GRID.map((x) => ({ x, y: truth(x) })),
    untamed: curve(outcomeAt(study, 0)),
    errors: errorCurve(study, 4),
  };
});

export interface KnotsResult extends Outcome {
  settings: Settings;
  points: Point[];
  knots: number[];
  truth: Point[];
  fitted: Point[];
  /** The fit on the same knots with no penalty. */
  untamed: Point[];
  errors: Errors[];
}

export function computeKnots(settings: Settings): KnotsResult {
  const { lambda, ...rest } = settings;
  const { study, curve, ...prepared } = prepare(rest);
  const outcome = outcomeAt(study, lambda);
  return { settings, ...prepared, ...outcome, fitted: curve(outcome) };
}
