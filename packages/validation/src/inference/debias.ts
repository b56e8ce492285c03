import { type Fit, type FitOptions, fit, predictLink, type Target } from "@shrinkfit/solvers";
import type { Rows } from "@shrinkfit/solvers/internal";
import { derivatives, total, totalWeight } from "../derivatives.js";
import { countRows, informationAt } from "./information.js";
import { fullStep, nodewiseStep, type Stepped } from "./step.js";

const MOST_ROUNDS = 4;
/**
 * The pilot's λ and the z of a strong feature, as shares of what chance gives the largest of all the features, and the
 * penalty factor of a strong one. They were set by the coverage in simulations.
 */
const FOR_SQUARES = { lambda: 0.7, strong: 1, factor: 0.05 };
/** Here a missed signal shrinks the others, so the pilot takes in more. */
const FOR_OTHERS = { lambda: 0.5, strong: 0.8, factor: 0.3 };

/** The standard deviation of a standardized feature's gradient, if it is noise. */
function gradientNoise(rows: Rows, pilot: Fit): number {
  const { gradient } = derivatives(rows, predictLink(pilot, rows.x, { offset: rows.offset }));
  return Math.sqrt(total(gradient.map((slope) => slope * slope))) / totalWeight(rows);
}

/**
 * Unless the loss is quadratic, noise that the pilot took in inflates all coefficients, and signal that it missed shrinks
 * them. Either is of the order of its coefficients per row (Sur and Candès 2019), and that share counts as error.
 */
function widened(stepped: Stepped, share: number): Stepped {
  const coefficients = stepped.coefficients.map(({ estimate, standardError }) => ({
    estimate,
    standardError: Math.hypot(standardError, share * estimate),
  }));
  return { ...stepped, coefficients };
}

/**
 * The debiased lasso: a pilot lasso, and one Newton step of the loss from there. The step is only as good as the pilot,
 * whose largest error is that it shrinks strong features. So those that stand out from chance
 * are penalized less, as in an adaptive lasso, and the step is taken anew.
 */
export function debias(rows: Rows, y: Target, options: FitOptions, wide: boolean): Stepped {
  const { x, offset } = rows;
  const count = countRows(rows);
  const intercept = (options.intercept ?? true) && rows.family.traits.intercept;
  const tuning = rows.family.quadratic ? FOR_SQUARES : FOR_OTHERS;
  const chance = Math.sqrt(2 * Math.log(x.columns + 1));
  const penaltyFactors = new Float64Array(x.columns).fill(1);
  let pilot = fit(x, y, { ...options, penaltyFactors: penaltyFactors.map(() => Infinity), lambda: 1 }) as Fit;
  for (let round = 1; ; round++) {
    // λ follows the noise, which is known only from a fit (Sun and Zhang 2012).
    for (let tries = 0, settled = false; !settled && tries < 10; tries++) {
      const unused = Math.max(0.5, 1 - pilot.nonZeros / count);
      const lambda = (tuning.lambda * chance * gradientNoise(rows, pilot)) / Math.sqrt(unused);
      settled = Math.abs(lambda / pilot.lambda - 1) < 0.2 && (round > 1 || tries > 0);
      pilot = fit(x, y, { ...options, penaltyFactors, lambda: lambda || pilot.lambda }) as Fit;
    }
    const information = informationAt(rows, predictLink(pilot, x, { offset }), intercept);
    const stepped = wide ? nodewiseStep(pilot, information, count) : fullStep(pilot, information, count, intercept);
    const strong = [...stepped.coefficients.entries()].filter(
      ([j, { estimate, standardError }]) =>
        penaltyFactors[j] === 1 && Math.abs(estimate) > tuning.strong * chance * standardError,
    );
    if (strong.length === 0 || round === MOST_ROUNDS)
      return rows.family.quadratic ? stepped : widened(stepped, pilot.nonZeros / count);
    for (const [j] of strong) penaltyFactors[j] = tuning.factor;
  }
}
