import { Moments } from "@shrinkfit/linalg";
import { pick, range, withWorkspace } from "@shrinkfit/linalg/internal";
import { type RowsOrMoments, type Settings, type Solution, targetLessOffset } from "@shrinkfit/solvers/internal";
import { type Covariances, momentCovariances, rowCovariances } from "../covariances.js";
import { weightedMean } from "../measures/errors.js";
import { eliminate, Growing } from "./least-squares.js";

export type Direction = "forward" | "backward";

/** The features from the most useful on, and the fit at each of the sizes that they reach. */
export interface Steps {
  order: number[];
  solutions: Solution[];
}

// These fits are only scored, so they carry no evidence.
const UNEXAMINED = { lambda: 0, converged: true, kktViolation: 0, dualityGap: undefined, loss: Number.NaN, penalty: 0 };

function stepsOn(
  covariances: Covariances,
  pull: Float64Array,
  mean: number | undefined,
  direction: Direction,
  most: number,
): Steps {
  let growing = new Growing(covariances, [pull.slice()]).growTo(most);
  if (direction === "backward") {
    const { order } = growing;
    const columns = order.map(covariances.of);
    const places = eliminate((a, b) => columns[a][order[b]], [growing.coefficients(order.length)], 0);
    growing = new Growing(covariances, [pull.slice()]);
    for (const place of places) growing.add(order[place]);
  }
  const { order } = growing;
  const solutions = Array.from(range(order.length + 1), (size) => {
    const places = range(size).sort((a, b) => order[a] - order[b]);
    const [indices, values] = [places.map((a) => order[a]), pick(growing.coefficients(size), places)];
    const level =
      mean === undefined ? 0 : values.reduce((rest, value, a) => rest - value * covariances.means[indices[a]], mean);
    return { ...UNEXAMINED, intercepts: [level], indices, values };
  });
  return { order, solutions };
}

/** Exact stepwise least squares, up to `most` features, with a fit at every size. */
export function gaussianSteps(
  source: RowsOrMoments,
  { intercept, threads }: Settings,
  direction: Direction,
  most: number,
): Steps {
  if (source instanceof Moments) {
    const covariances = momentCovariances(source, intercept);
    const last = source.columns - 1;
    return stepsOn(
      covariances,
      covariances.of(last).slice(0, last),
      intercept ? source.means[last] : undefined,
      direction,
      most,
    );
  }
  return withWorkspace(threads, (space) => {
    const covariances = rowCovariances(space, source, intercept);
    const target = targetLessOffset(source);
    return stepsOn(
      covariances,
      covariances.along(target),
      intercept ? weightedMean(target, source.weights) : undefined,
      direction,
      most,
    );
  });
}
