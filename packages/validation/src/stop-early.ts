import { checkOptionNames, failure, show } from "@shrinkfit/core";
import { asMatrix, type MatrixInput } from "@shrinkfit/linalg";
import { type AnyFit, type Label, predictLink, type Target } from "@shrinkfit/solvers";
import { checkResponse, type Response, resolveFamily } from "@shrinkfit/solvers/internal";
import { checkCount } from "./check.js";
import { scoreLinks } from "./folds/score-rows.js";
import { type Measure, type MeasureName, resolveMeasure } from "./measures/index.js";

/** The options of a gradient method, and when it stops. */
export interface StoppingOptions {
  /** Rows that the iterates were not fitted to. */
  x: MatrixInput;
  y: Target;
  weights?: ArrayLike<number>;
  offset?: ArrayLike<number>;
  /** How many iterates in a row may fail to improve on the best. Default 10. */
  patience?: number;
  measure?: MeasureName | Measure;
}

/** The fit at the best step, and the held-out scores on the way. */
export interface Stopped<Iterate> {
  best: Iterate;
  /** That of each iterate that was drawn. */
  scores: number[];
  /** Whether patience ran out before the iterates did. */
  stoppedEarly: boolean;
}

/** The held-out rows under the fit's own labels, some of which they may lack. */
function heldResponse(
  { family: input, labels }: AnyFit,
  rows: number,
  { y, weights, offset }: StoppingOptions,
): Response {
  const family = resolveFamily(input, { classes: labels?.length });
  const codes =
    labels &&
    Array.from(y as ArrayLike<Label>, (label, i) => {
      if (labels.includes(label)) return labels.indexOf(label);
      throw failure(
        "bad-option",
        `held-out row ${i} (counting from 0) has the class ${show(label)}, which the fit does not know`,
        RangeError,
      );
    });
  return { ...checkResponse(codes ?? y, rows, { family, weights, offset }), labels };
}

/** Draws iterates, such as a gradient method's, until their score on held-out rows stops improving. */
export function stopEarly<Iterate extends AnyFit>(
  iterates: Iterable<Iterate>,
  options: StoppingOptions,
): Stopped<Iterate> {
  checkOptionNames("stopEarly", options, ["x", "y", "weights", "offset", "patience", "measure"]);
  const { patience = 10, offset } = options;
  checkCount(patience, "patience", 1);
  const x = asMatrix(options.x);
  const measure = resolveMeasure(options.measure);
  const sign = measure.higherIsBetter ? -1 : 1;
  const scores: number[] = [];
  let response: Response | undefined;
  let best: { iterate: Iterate; place: number } | undefined;
  for (const iterate of iterates) {
    response ??= heldResponse(iterate, x.rows, options);
    const [score] = scoreLinks([predictLink(iterate, x, { offset })], response, measure).values;
    if (Number.isNaN(score)) throw failure("bad-option", `the held-out rows do not define ${measure.name}`, RangeError);
    if (!best || sign * score < sign * scores[best.place]) best = { iterate, place: scores.length };
    if (scores.push(score) > best.place + patience) return { best: best.iterate, scores, stoppedEarly: true };
  }
  if (!best) throw failure("bad-option", "stopEarly was given no iterates", RangeError);
  return { best: best.iterate, scores, stoppedEarly: false };
}
