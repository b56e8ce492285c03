import { dot } from "@shrinkfit/linalg";
import type { Solver } from "../outer/solver.js";
import { TikhonovSmooth } from "../smooth/tikhonov.js";

const STEPS = 100;

/** How many features are penalized, and the least of their variances, each divided by its penalty factor. */
export interface Breadth {
  count: number;
  variance: number;
}

/** The least λ that passes a test which fails below it, if there is one in any sensible range. */
function leastLambda(passes: (lambda: number) => boolean): number | undefined {
  let [low, high] = [1e-100, 1e100];
  if (!passes(high)) return undefined;
  for (let halving = 0; halving < 64; halving++) {
    const middle = Math.sqrt(low) * Math.sqrt(high);
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** The least λ at which every penalized coefficient is 0, if there is one. The solver must be at its start. */
export function largestLambda({ terms, admission, smooth }: Solver): number | undefined {
  const { penalty, multipliers, kinked } = terms;
  if (kinked) {
    const highest = admission.highestScore();
    if (highest === 0) return undefined;
    return admission.level(highest) === highest
      ? highest
      : leastLambda((lambda) => admission.level(lambda) >= highest * (1 + 1e-12));
  }
  if (penalty.threshold) return undefined;
  const found = leastLambda((lambda) =>
    multipliers.every((multiplier, j) => {
      if (multiplier === 0 || multiplier === Infinity) return true;
      const step = 1 / (smooth.variances[j] * smooth.meanCurvature);
      return penalty.prox(-step * smooth.gradient[j], step, lambda * multiplier) === 0;
    }),
  );
  return found !== undefined && found > 1e-99 ? found : undefined;
}

/** The range of λ over which a quadratic penalty matters: it acts on a direction once it rivals the loss's curvature there. */
function spectralRange(solver: Solver, standsFor?: Breadth): [number, number] {
  solver.admitAll();
  const { set, smooth, space, terms } = solver;
  const { count, members, multipliers } = set;
  smooth.weigh?.(0);
  const quadratic = smooth.quadratic(set, smooth.suitsGram(set));
  const tikhonov = smooth instanceof TikhonovSmooth;
  const roots = Array.from({ length: count }, (_, a) => {
    const stiffness = tikhonov
      ? smooth.stiffnesses[members[a]]
      : multipliers[a] * (terms.penalty.curvature?.(0, 1) || 1);
    return stiffness > 0 ? 1 / Math.sqrt(stiffness) : 0;
  });
  const ratios = roots.flatMap((root, a) => (root > 0 ? [root * root * quadratic.curvatures[a]] : []));
  if (ratios.length === 0) return [1, 1e-4];

  const [positions, vector, image] = [space.counting(count), space.scratch(count), space.scratch(count)];
  let largest = 1;
  for (let a = 0; a < count; a++) image[a] = 2 + Math.sin(a);
  for (let iteration = 0; iteration < 12 && largest > 0; iteration++) {
    for (let a = 0; a < count; a++) vector[a] = (roots[a] * image[a]) / largest;
    quadratic.multiply(positions, count, vector, image);
    for (let a = 0; a < count; a++) image[a] *= roots[a];
    largest = Math.sqrt(dot(image, image, count));
  }
  const least = standsFor
    ? (standsFor.variance * smooth.meanCurvature) / (terms.penalty.curvature?.(0, 1) as number)
    : ratios.reduce((a, b) => Math.min(a, b));
  const wide = Math.max(1, (standsFor?.count ?? ratios.length) / smooth.rows);
  // Differences barely resist a slow trend, so they need a far larger λ to flatten one.
  const top = 1e3 * Math.max(largest, least) * (tikhonov ? ratios.length ** 2 : 1);
  return [top, least * wide * (wide > 1 ? 1e-2 : 1e-4)];
}

/** 100 values that fall evenly in log: to 1e-4 of the largest useful one, or to 1e-2 of it with more features than rows. */
export function automaticGrid(solver: Solver, largest: number | undefined, standsFor?: Breadth): number[] {
  const wide = solver.smooth.scaling.features > solver.smooth.rows;
  const [top, bottom] = largest ? [largest, largest * (wide ? 1e-2 : 1e-4)] : spectralRange(solver, standsFor);
  return Array.from({ length: STEPS }, (_, step) => top * (bottom / top) ** (step / (STEPS - 1)));
}
