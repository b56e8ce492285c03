import { selectRows } from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import type { Family } from "@shrinkfit/solvers";
import {
  predictLinks,
  type Response,
  type Rows,
  rowCount,
  type Solution,
  selectResponse,
} from "@shrinkfit/solvers/internal";
import type { HeldOut, Measure } from "../measures/index.js";
import { addedDeviance } from "./score-jointly.js";
import type { FoldResult, Scores } from "./types.js";

// As in cv.glmnet, a held-out probability counts as no nearer than 1e-5 to 0 or 1, so that one row cannot decide the curve.
const CLASS_LOSS: readonly [number, number] = [-Math.log1p(-1e-5), -Math.log(1e-5)];
const BATCH_NUMBERS = 2 ** 22;

export type Fitted = Pick<FoldResult, "paths" | "baseline">;

/** The fits that are scored, in the order of `Scores.values`. */
export function scoredSolutions({ paths, baseline }: Fitted): Solution[] {
  return [...paths, baseline].flatMap((path) => path.solutions);
}

function scoredFamily(family: Family, classed: boolean): HeldOut["family"] {
  return classed
    ? { ...family, meanLoss: (y, link, weights) => family.meanLoss(y, link, weights, CLASS_LOSS) }
    : family;
}

export function scoreLinks(
  links: readonly Float64Array[],
  { family, y, weights, labels }: Response,
  measure: Measure,
): Scores {
  const scored = scoredFamily(family, labels !== undefined);
  const weight = weights?.reduce((sum, value) => sum + value, 0) ?? rowCount({ y, family });
  return {
    weight,
    values: Float64Array.from(links, (link) =>
      weight > 0 ? measure.score({ y, link, weights, family: scored }) : Number.NaN,
    ),
  };
}

/** The scores of held-out rows: together, or `singly` when folds are too small to give a standard error themselves. Only a loss that is no sum over rows asks for the `training` rows. */
export function scoreRows(
  fitted: Fitted,
  held: Rows,
  measure: Measure,
  singly: boolean,
  training?: () => Rows,
): Scores[] {
  if (training && !held.family.traits.rowwise && measure.name === "deviance")
    return [addedDeviance(scoredSolutions(fitted), training(), held)];
  if (singly) {
    return Array.from(range(held.x.rows), (i) => {
      const row = Int32Array.of(i);
      return scoreRows(fitted, { ...selectResponse(held, row), x: selectRows(held.x, row) }, measure, false)[0];
    });
  }
  const solutions = scoredSolutions(fitted);
  const batch = Math.ceil(BATCH_NUMBERS / (held.x.rows * held.family.classes));
  const scores = { weight: 0, values: new Float64Array(solutions.length) };
  for (let first = 0; first < solutions.length; first += batch) {
    const { weight, values } = scoreLinks(
      predictLinks(solutions.slice(first, first + batch), held.x, held.offset),
      held,
      measure,
    );
    scores.weight = weight;
    scores.values.set(values, first);
  }
  return [scores];
}
