import { checkNumber, checkOptionNames, failure } from "@shrinkfit/core";
import { Cholesky, gram, type MatrixInput, selectColumns, withWorkspace } from "@shrinkfit/linalg/internal";
import { type Fit, type FitOptions, fit, predictLink, type Target } from "@shrinkfit/solvers";
import { checkProblem, type Rows } from "@shrinkfit/solvers/internal";
import { debias } from "./debias.js";
import { criticalValue, twoSidedTail } from "./distributions.js";
import { countRows, informationAt } from "./information.js";
import { DETERMINED } from "./nodewise.js";
import { type Estimate, fullStep } from "./step.js";

/** The Hessian is written out. */
const MOST_FEATURES = 8000;
/** Beyond this many features, or one for every two rows, a debiased lasso does without the Hessian's whole inverse. */
const MOST_INVERTED = 1500;

/** The family and the rows' weights, as `fit` takes them, and the kind of interval. */
export interface IntervalOptions
  extends Pick<FitOptions, "family" | "weights" | "offset" | "intercept" | "threads" | "signal"> {
  /** The coverage; 0.95 by default. */
  level?: number;
  /** Gives the intervals of maximum likelihood, as R's `glm` does. They hold only if y had no part in choosing x. */
  unpenalized?: boolean;
}

/** An estimate and its standard error, with the interval and the p-value that follow from them. */
export interface CoefficientInterval extends Estimate {
  lower: number;
  upper: number;
  /** Two-sided, for a true value of 0. */
  p: number;
}

/** What `confidenceIntervals` finds. */
export interface Intervals {
  /** One for each feature; none for a feature that is constant, or that others determine. */
  coefficients: (CoefficientInterval | undefined)[];
  /** Absent with too many features for the rows. */
  intercept?: CoefficientInterval;
  /** Pearson's χ² over its degrees of freedom. Far above 1, a family without a scale gives intervals that are too narrow. */
  dispersion: number;
}

function refuse(reason: string): never {
  throw failure("no-intervals", reason, RangeError);
}

/** The features that those before them do not determine. */
function independentFeatures({ x, weights }: Rows, centre: boolean): number[] {
  const { values } = gram(x, { weights, centre });
  const kept: number[] = [];
  withWorkspace(1, (space) => {
    const factor = new Cholesky(space);
    for (let j = 0; j < x.columns; j++) {
      const own = values[j * x.columns + j];
      if (!(own > 0)) continue;
      const row = [...kept, j].map((other) => values[j * x.columns + other]);
      factor.extend(row.length, DETERMINED / 100, (_, target, start) => target.set(row, start));
      if (factor.entry(kept.length, kept.length) ** 2 > DETERMINED * own) kept.push(j);
      else factor.remove(kept.length);
    }
  });
  return kept;
}

/**
 * Standard errors, confidence intervals and p-values of the true coefficients, from a debiased lasso (van de Geer,
 * Bühlmann, Ritov and Dezeure 2014). Every feature gets them, kept or not, so no selection has to be allowed for. With
 * more features than half the rows, they rest on few features having an effect. Where no honest interval exists, it
 * throws an error with the code `no-intervals`.
 *
 * @example
 * confidenceIntervals(x, y, { family: "binomial", level: 0.9 }).coefficients[0]; // { estimate, standardError, lower, upper, p }
 */
export function confidenceIntervals(x: MatrixInput, y: Target, options: IntervalOptions = {}): Intervals {
  const { level = 0.95, unpenalized = false, ...given } = options;
  checkOptionNames("confidenceIntervals", given, ["family", "weights", "offset", "intercept", "threads", "signal"]);
  checkNumber("level", level, "between 0 and 1", (value) => value > 0 && value < 1);
  const all = checkProblem(x, y, given).rows;
  const { family } = all;
  const [count, features] = [countRows(all), all.x.columns];
  if (family.classes > 1) refuse("they are for one equation, and this model has several");
  if (!family.traits.curved) refuse(`the loss of a ${family.name} fit has no curvature for them to rest on`);
  if (features > MOST_FEATURES) refuse(`they are for at most ${MOST_FEATURES} terms, and there are ${features}`);

  const intercept = (given.intercept ?? true) && family.traits.intercept;
  const wide = !unpenalized && features > Math.min(count / 2, MOST_INVERTED);
  const kept = wide ? undefined : independentFeatures(all, intercept || !family.traits.intercept);
  if (kept && kept.length + Number(intercept) >= count)
    refuse("the terms fit every row, and leave nothing to judge by");
  const rows = kept && kept.length < features ? { ...all, x: selectColumns(all.x, kept) } : all;
  const settled = { ...given, family: family.spec ?? family };
  const plain = unpenalized ? (fit(rows.x, y, { ...settled, lambda: 0 }) as Fit) : undefined;
  const stepped = plain
    ? fullStep(
        plain,
        informationAt(rows, predictLink(plain, rows.x, { offset: rows.offset }), intercept),
        count,
        intercept,
      )
    : debias(rows, y, settled, wide);

  const reach = criticalValue(level, stepped.freedom);
  const interval = ({ estimate, standardError }: Estimate): CoefficientInterval => ({
    estimate,
    standardError,
    lower: estimate - reach * standardError,
    upper: estimate + reach * standardError,
    p: twoSidedTail(estimate / standardError, stepped.freedom),
  });
  const coefficients = new Array<CoefficientInterval | undefined>(features).fill(undefined);
  for (const [a, one] of stepped.coefficients.entries())
    if (Number.isFinite(one.standardError)) coefficients[kept?.[a] ?? a] = interval(one);
  return { coefficients, intercept: stepped.intercept && interval(stepped.intercept), dispersion: stepped.dispersion };
}
