import type { Matrix } from "@shrinkfit/linalg/internal";
import type { Family, FitOptions } from "@shrinkfit/solvers";
import { predictLinks, type Response, type Solution, selectResponse } from "@shrinkfit/solvers/internal";
import type { Input } from "./inputs.js";
import { fittedVariances, normalized, type Prior, penaltyFactors, reweighted, shapeGroup, total } from "./prior.js";
import { gainOf, highest, isSignificant, pairsAmong, type Residuals, residualsOf, Screen } from "./screen.js";
import { curveGroup, MOST_CURVES, pairGroup, type Terms } from "./terms.js";

/** The terms, with the target and its loss. */
export interface Task {
  terms: Terms;
  /** Under the loss that the stages are fitted by. */
  response: Response;
  /** The family that they are scored by, and that the model will have. */
  family: Family;
  /** What every fit shares. */
  options: FitOptions;
  /** The typical curvature of a row's loss, which sets the scale of λ. */
  curvature: number;
}

/** A ridge fit of some training rows, from which the next stage learns. */
export interface Pilot {
  rows: Int32Array;
  x: Matrix;
  prior: Prior;
  fit: Solution;
}

// Rows × outputs × pairs, in a fit and in screening, beyond which there are fewer pairs.
const FIT_WORK = 4e5;
const SCREEN_WORK = 2e7;
const PAIRS = { least: 12, most: 40 };
const ROWS_PER_PAIR = 25;
// With fewer rows for each curve than this, those that show little by themselves start with little.
const ROWS_PER_CURVE = 10;
const SCREENED = { least: 20, most: 100 };
// What the pairs are first expected to add, beside 1 for the curves and the plain features.
const PAIRS_WEIGHT = 0.3;
const SPIKES = { deviations: 4, weight: 0.1 };
// A pair whose prior leaves it fewer degrees of freedom than this is dropped.
const LEAST_FREEDOM = 10;

const within = ({ least, most }: typeof PAIRS, value: number): number =>
  Math.floor(Math.min(most, Math.max(least, value)));

export function residualsAfter({ response }: Task, { rows, x, fit }: Omit<Pilot, "prior">): Residuals {
  const own = selectResponse(response, rows);
  return residualsOf(own, predictLinks([fit], x, own.offset)[0], rows);
}

/**
 * The penalty factors of some training rows under a prior. The loss is a mean, so fewer rows take larger factors to
 * hold the same prior. The user's factors are for the plain features, which come last.
 */
export function factorsUnder({ terms }: Task, prior: Prior, rows: number, power = 2): Float64Array {
  const scale = (terms.data.sample.rows / rows) ** (power / 2);
  const factors = penaltyFactors(prior, power).map((factor) => factor * scale);
  const first = factors.length - terms.plain.columns;
  terms.termwise.penaltyFactors?.forEach((factor, j) => {
    factors[first + j] = factor === 0 ? 0 : factor * factors[first + j];
  });
  return factors;
}

/** A curve for each column of numbers, or for those that do most by themselves; and the pairs that the user named. */
export function curvesPrior(task: Task, alone: () => Omit<Pilot, "prior">): Prior {
  const { terms } = task;
  const all = terms.inputs.filter(({ bends }) => bends);
  let curves = all.map((input): [Input, number] => [input, 0]);
  if (all.length > Math.min(MOST_CURVES, terms.data.sample.rows / ROWS_PER_CURVE)) {
    const screen = new Screen(residualsAfter(task, alone()));
    const best = new Set(highest(all, MOST_CURVES, (input) => gainOf(screen.pattern(input))).map(([input]) => input));
    curves = all
      .filter((input) => best.has(input) || terms.namedCurves.has(input.column.name))
      .map((input) => [input, gainOf(screen.pattern(input))]);
  }
  return normalized([
    ...curves.map(([input, gain]) => curveGroup(terms, input, 1 + gain)),
    ...terms.namedPairs.map((pair) => pairGroup(terms, pair, 1)),
    ...terms.plainGroups.values(),
  ]);
}

/** The inputs whose columns do most in a fit, in their own order. */
function strongest({ terms }: Task, { prior, fit }: Pilot, most: number): Input[] {
  const plainUses = [...terms.plainGroups.keys()];
  const sizes = new Map<number, number>();
  fittedVariances(prior, fit).forEach((fitted, g) => {
    const use = prior[g].inputs[0]?.use ?? plainUses[g - prior.length + plainUses.length];
    sizes.set(use, (sizes.get(use) ?? 0) + total(fitted));
  });
  const kept = new Set(highest(terms.inputs, most, ({ use }) => sizes.get(use) ?? 0).map(([input]) => input));
  return terms.inputs.filter((input) => kept.has(input));
}

/** Reweights the prior, and adds the pairs and spikes that show most in the residuals. */
function withPairs(task: Task, pilot: Pilot): Prior {
  const { terms } = task;
  const links = terms.data.sample.rows * task.response.family.classes;
  const screen = new Screen(residualsAfter(task, pilot));
  const isNew = (pair: Input[]): boolean =>
    !pilot.prior.some(({ inputs }) => pair.every((input) => inputs.includes(input)));
  const candidates = pairsAmong(strongest(task, pilot, within(SCREENED, Math.sqrt((2 * SCREEN_WORK) / links)))).filter(
    isNew,
  );
  const pairs = highest(
    candidates,
    within(PAIRS, Math.min(FIT_WORK / links, terms.data.sample.rows ** 2 / links / ROWS_PER_PAIR)),
    ([a, b]) => gainOf(screen.pattern(a, b)),
  )
    .filter(([, gain]) => gain > 0)
    .map(([pair, gain]) => pairGroup(terms, pair, Math.sqrt(gain)));
  const spikes = pilot.prior.flatMap(({ inputs }) => {
    const side = inputs.length === 1 ? inputs[0].spikes?.() : undefined;
    return side && isSignificant(screen.pointwise(side), SPIKES.deviations)
      ? [shapeGroup(inputs, [side], SPIKES.weight)]
      : [];
  });
  return normalized([...normalized(pairs, PAIRS_WEIGHT), ...spikes, ...reweighted(pilot.prior, pilot.fit)]);
}

/** Reweights the prior, and drops the pairs that are left with next to nothing. */
function sparser(task: Task, pilot: Pilot): Prior {
  const isNamed = (inputs: Input[]): boolean => task.terms.namedPairs.some((pair) => pair === inputs);
  return normalized(
    reweighted(pilot.prior, pilot.fit).filter(
      ({ inputs, variances }) =>
        inputs.length < 2 || isNamed(inputs) || total(variances) * task.curvature >= LEAST_FREEDOM * pilot.fit.lambda,
    ),
  );
}

/** How each stage after that of the curves gets its prior from the fit before it. */
export const LATER_STAGES: readonly ((task: Task, pilot: Pilot) => Prior)[] = [withPairs, sparser];
