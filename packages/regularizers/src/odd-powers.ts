import type { SparseMatrix } from "@shrinkfit/linalg";
import { type PenaltyKind, traits } from "./kind.js";
import { stencil } from "./stencil.js";
import { tikhonov } from "./tikhonov.js";

/**
 * A matrix for `tikhonov` that picks the features of odd degree, which pulls a polynomial toward an even function.
 * `degrees[j]` is feature j's degree. The basis must be centred on 0.
 */
export function oddPowers(degrees: ArrayLike<number>): SparseMatrix {
  const odd = Array.from(degrees).flatMap((degree, j) => (degree % 2 === 1 ? [j] : []));
  return stencil(degrees.length, odd, [1]);
}

export const ODD_POWERS: PenaltyKind<Record<never, never>, "odd-powers"> = {
  name: "odd-powers",
  label: "Odd powers only",
  help: "Shrinks the odd powers, which pulls a polynomial toward an even function.",
  parameters: {},
  traits: traits({ convex: true, quadratic: true, symmetric: true }),
  on: (terms) => tikhonov({ matrix: oddPowers(terms.map((term) => term.degree)) }),
};
