import { checkNumber, failure, text } from "@shrinkfit/core";
import type { SparseMatrix } from "@shrinkfit/linalg";
import { type PenaltyKind, traits } from "./kind.js";
import { stencil } from "./stencil.js";
import { tikhonov } from "./tikhonov.js";

const FIRST = [-1, 1];
const SECOND = [1, -2, 1];

function differences(count: number, pattern: number[]): SparseMatrix {
  const least = pattern.length;
  const isEnough = (value: number): boolean => Number.isInteger(value) && value >= least;
  checkNumber("the number of features", count, `that is whole and at least ${least}`, isEnough);
  const starts = Array.from({ length: count - least + 1 }, (_, start) => start);
  return stencil(count, starts, pattern);
}

/** A matrix for `tikhonov` with rows βⱼ₊₁ − βⱼ, which pull neighbouring coefficients together. */
export function firstDifferences(count: number): SparseMatrix {
  return differences(count, FIRST);
}

/** A matrix for `tikhonov` with rows βⱼ − 2βⱼ₊₁ + βⱼ₊₂, which pull the coefficients toward a straight line. */
export function secondDifferences(count: number): SparseMatrix {
  return differences(count, SECOND);
}

function differencesKind<Name extends string>(
  wording: { name: Name; label: string; help: string },
  pattern: number[],
): PenaltyKind<Record<never, never>, Name> {
  const penalty = { option: "penalty", value: wording.name };
  return {
    ...wording,
    parameters: {},
    traits: traits({ convex: true, quadratic: true, ordered: true }),
    on({ length }) {
      if (length >= pattern.length) return tikhonov({ matrix: differences(length, pattern) });
      const message = text`${penalty} compares ${pattern.length} neighbouring terms, but the model has ${length}`;
      throw failure("too-few-terms", message);
    },
  };
}

export const FIRST_DIFFERENCES = differencesKind(
  { name: "first-differences", label: "First differences", help: "Pulls neighbouring coefficients together." },
  FIRST,
);

export const SECOND_DIFFERENCES = differencesKind(
  { name: "second-differences", label: "Second differences", help: "Pulls the coefficients toward a straight line." },
  SECOND,
);
