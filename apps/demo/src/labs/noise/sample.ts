import type { Point } from "@shrinkfit/plots";
import { type Fit, fit } from "@shrinkfit/solvers";
import { seededRandom } from "@shrinkfit/validation";
import { evenly } from "../common/geometry.js";
import { ROWS, type Settings } from "./controls.js";
import { DECAY, draw, evaluate, legendreColumns } from "./experiment.js";

const GRID = evenly(-1, 1, 301);
const gridColumns = legendreColumns(GRID);

export interface NoiseSample {
  points: Point[];
  truth: Point[];
  fitted: Point[];
}

function curve(weights: ArrayLike<number>): Point[] {
  return Array.from(evaluate(gridColumns, weights), (y, i) => ({ x: GRID[i], y }));
}

/** One trial of the experiment, to look at. */
export function computeNoiseSample({ sample, complexity, variance, lambda }: Settings): NoiseSample {
  const { x, columns, model, noise, target } = draw(seededRandom(sample));
  const truth = target(complexity);
  const y = evaluate(columns, truth).map((value, i) => value + Math.sqrt(variance) * noise[i]);
  const { coefficients } = fit(model, y, { ...DECAY, lambda: lambda / ROWS }) as Fit;
  return {
    points: x.map((at, i) => ({ x: at, y: y[i] })),
    truth: curve(truth),
    fitted: curve(coefficients),
  };
}
