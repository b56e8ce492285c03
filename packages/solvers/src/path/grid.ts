import { dot } from "@shrinkfit/linalg/internal";
import { leastLambda } from "../outer/least-lambda.js";
import type { Solver } from "../outer/solver.js";
import type { Breadth } from "./request.js";

/** The length of an automatic grid. */
export const GRID_STEPS: number = 100;
// How far an automatic grid falls, with more rows than features and with fewer.
const TALL_DEPTH = 1e-4;
const WIDE_DEPTH = 1e-2;
const POWER_ITERATIONS = 12;
// At this many times the loss's largest curvature, a quadratic penalty leaves next to nothing of any coefficient.
const DOMINANT = 1e3;

/** The least λ at which every penalized coefficient is 0, if there is one. The solver must be at its start. */
export function largestLambda(solver: Solver): number | undefined {
  const { terms, smooth } = solver;
  const { penalty, multipliers, kinked } = terms;
  if (kinked) return solver.entryLambda();
  if (penalty.threshold) return undefined;
  return leastLambda((lambda) =>
    multipliers.every((multiplier, j) => {
      if (multiplier === 0 || multiplier === Infinity) return true;
      const step = 1 / (smooth.variances[j] * smooth.hessian.meanCurvature);
      return penalty.prox(-step * smooth.gradient[j], step, lambda * multiplier) === 0;
    }),
  );
}

/** The range of λ over which a quadratic penalty matters: it acts on a direction once it rivals the loss's curvature there. */
function spectralRange(solver: Solver, standsFor?: Breadth): [number, number] {
  const quadratic = solver.wholeModel();
  const { set, smooth, space, terms } = solver;
  const { count, members, multipliers } = set;
  const roots = Array.from({ length: count }, (_, a) => {
    const curvature = smooth.penalty?.diagonal[members[a]] ?? multipliers[a] * (terms.penalty.curvature?.(0, 1) || 1);
    return curvature > 0 ? 1 / Math.sqrt(curvature) : 0;
  });
  const ratios = roots.flatMap((root, a) => (root > 0 ? [root * root * quadratic.curvatures[a]] : []));
  if (ratios.length === 0) return [1, TALL_DEPTH];

  const [positions, vector, image] = [space.counting(count), space.scratch(count), space.scratch(count)];
  let largest = 1;
  for (let a = 0; a < count; a++) image[a] = 2 + Math.sin(a);
  for (let iteration = 0; iteration < POWER_ITERATIONS && largest > 0; iteration++) {
    for (let a = 0; a < count; a++) vector[a] = (roots[a] * image[a]) / largest;
    quadratic.multiply(positions, count, vector, image);
    for (let a = 0; a < count; a++) image[a] *= roots[a];
    largest = Math.sqrt(dot(image, image, count));
  }
  const least = standsFor
    ? (standsFor.variance * smooth.hessian.meanCurvature) / (terms.penalty.curvature?.(0, 1) as number)
    : ratios.reduce((a, b) => Math.min(a, b));
  const wide = Math.max(1, (standsFor?.count ?? ratios.length) / smooth.rows);
  // Differences barely resist a slow trend, so they need a far larger λ to flatten one.
  const top = DOMINANT * Math.max(largest, least) * (smooth.penalty ? ratios.length ** 2 : 1);
  return [top, least * wide * (wide > 1 ? WIDE_DEPTH : TALL_DEPTH)];
}

/** 100 values that fall evenly in log: to 1e-4 of the largest useful one, or to 1e-2 of it with more features than rows. */
export function automaticGrid(solver: Solver, largest: number | undefined, standsFor?: Breadth): number[] {
  const wide = solver.smooth.scaling.features > solver.smooth.rows;
  const [top, bottom] = largest
    ? [largest, largest * (wide ? WIDE_DEPTH : TALL_DEPTH)]
    : spectralRange(solver, standsFor);
  return Array.from({ length: GRID_STEPS }, (_, step) => top * (bottom / top) ** (step / (GRID_STEPS - 1)));
}
