import type { DeclaredParameters } from "@shrinkfit/core";
import type { Penalty } from "./penalty.js";

/** What a penalty may know of one term of a model. */
export interface TermInfo {
  /** The same for all the terms that come from the same columns, such as the levels of a category. */
  readonly group: number | string;
  /** The sum of the powers of the term's numeric columns. */
  readonly degree: number;
}

/** What other code may ask of a penalty, in place of its name. */
export interface PenaltyTraits {
  /** It has one minimum. Otherwise a fit depends on the path that led to it. */
  readonly convex: boolean;
  /** It drops terms, which enter one after another as λ falls. */
  readonly sparse: boolean;
  /** It is smooth, and a gaussian fit is linear in the target, so leave-one-out has a closed form. */
  readonly quadratic: boolean;
  /** A `budget` can stand in for λ. */
  readonly budget: boolean;
  /** Several coefficients shrink as one, so none can have a bound of its own. */
  readonly blocks: boolean;
  /** A column's terms shrink as one, so none can have a factor of its own. */
  readonly grouped: boolean;
  /** It compares neighbouring terms, so none can be filtered out. */
  readonly ordered: boolean;
  /** It needs each polynomial's range to be centred on 0. */
  readonly symmetric: boolean;
  /** Its penalty factors come from a pilot fit to the training rows. */
  readonly reweighted: boolean;
  /** The fit is blended with an unpenalized refit of the terms that it keeps, by the parameter `relax`. */
  readonly relaxed: boolean;
  /** It has no λ: the fit is least squares on the best `size` terms. */
  readonly bySize: boolean;
}

/** A penalty that users can name. Its flags, its checks and its controls all follow from this. */
export interface PenaltyKind<Values = Record<string, number | undefined>, Name extends string = string> {
  readonly name: Name;
  /** Its name in a menu. */
  readonly label: string;
  /** One sentence on what it does. */
  readonly help: string;
  readonly parameters: DeclaredParameters<Values>;
  readonly traits: PenaltyTraits;
  /** The penalty on these terms. A parameter that is left out takes its default. */
  on(terms: readonly TermInfo[], parameters: Partial<Values>): Penalty;
}

const NO_TRAITS: PenaltyTraits = {
  convex: false,
  sparse: false,
  quadratic: false,
  budget: false,
  blocks: false,
  grouped: false,
  ordered: false,
  symmetric: false,
  reweighted: false,
  relaxed: false,
  bySize: false,
};

/** These traits, and no other. */
export function traits(held: Partial<PenaltyTraits>): PenaltyTraits {
  return { ...NO_TRAITS, ...held };
}
