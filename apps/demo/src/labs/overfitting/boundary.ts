import type { Point } from "@shrinkfit/plots";
import { predictLink } from "@shrinkfit/solvers";
import { misclassification, type Random, seededRandom } from "@shrinkfit/validation";
import { cross } from "d3-array";
import { cellCentres } from "../common/geometry.js";
import { rememberLast } from "../common/remember.js";
import { type Errors, errorCurve, type Outcome, outcomeAt, type Study } from "../common/study.js";
import { basisOf, penalties } from "./basis.js";
import type { Settings } from "./controls.js";

const TRAINING_ROWS = 80;
const TEST_ROWS = 400;
const SIDE = 48;
const CELL_CENTRES = cellCentres(SIDE);
const GRID = cross(CELL_CENTRES, CELL_CENTRES, (y, x) => [x, y]);
const RADIUS = 0.7;

export interface Labelled extends Point {
  inside: number;
}

/** Points in a square, labelled by a circle whose edge the noise blurs. */
function draw(random: Random, count: number, noise: number): Labelled[] {
  return Array.from({ length: count }, () => {
    const [x, y] = [2 * random.uniform() - 1, 2 * random.uniform() - 1];
    return { x, y, inside: Number(Math.hypot(x, y) + 0.5 * noise * random.normal() < RADIUS) };
  });
}

const prepare = rememberLast((settings: Omit<Settings, "lambda">) => {
  const random = seededRandom(settings.sample);
  const points = draw(random, TRAINING_ROWS, settings.noise);
  const basis = basisOf(settings, true).fit([GRID[0]]);
  const rows = (from: Labelled[]): Study["train"] => ({
    x: basis.apply(from.map(({ x, y }) => [x, y])),
    y: from.map(({ inside }) => inside),
  });
  const study: Study = {
    train: rows(points),
    test: rows(draw(random, TEST_ROWS, settings.noise)),
    options: { family: "binomial", penalty: penalties[settings.penalty], standardize: false },
    error: misclassification,
  };
  return { study, points, grid: basis.apply(GRID), errors: errorCurve(study, 2) };
});

export interface BoundaryResult extends Outcome {
  view: "boundary";
  points: Labelled[];
  radius: number;
  /** The log odds of "inside" on a square grid, row by row from the bottom. */
  odds: Float64Array;
  errors: Errors[];
}

export function computeBoundary({ lambda, ...rest }: Settings): BoundaryResult {
  const { study, grid, ...prepared } = prepare(rest);
  const outcome = outcomeAt(study, lambda);
  return { view: "boundary", ...prepared, ...outcome, radius: RADIUS, odds: predictLink(outcome.model, grid) };
}
