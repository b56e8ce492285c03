import { failure } from "@shrinkfit/core";
import type { MatrixInput, SparseMatrix } from "@shrinkfit/linalg";
import type { FamilyInput } from "./families/family.js";
import { describeFamily } from "./families/resolve.js";
import type { Label } from "./options.js";

/** How good a fit is known to be. */
export interface Evidence {
  /** Whether the objective is within the tolerance of its minimum; for mcp, scad and l0, of a stationary point's. */
  converged: boolean;
  /** The largest violation of the optimality conditions, as a slope in the units that the penalty sees. */
  kktViolation: number;
  /** A bound on the objective's excess over its minimum. A penalty without a conjugate, and λ = 0, have none. */
  dualityGap: number | undefined;
  /** Half the weighted mean deviance. */
  loss: number;
  /** λ times the penalty. */
  penalty: number;
}

interface FitFacts extends Evidence {
  family: FamilyInput;
  lambda: number;
  /** loss + penalty */
  objective: number;
  nonZeros: number;
  /** The classes, in order. */
  labels?: Label[];
}

/** A fit with one equation, in the user's units. */
export interface Fit extends FitFacts {
  intercept: number;
  coefficients: Float64Array;
}

/** A fit with an equation for each class, or for each of several targets. */
export interface MultinomialFit extends FitFacts {
  /** One per class or target. Those of classes sum to 0. */
  intercept: number[];
  coefficients: Float64Array[];
}

/** A fit with one equation or several. */
export type AnyFit = Fit | MultinomialFit;

/** The kind of fit that some options give. */
export type FitFor<Options, Y = unknown> = Y extends MatrixInput
  ? MultinomialFit
  : Options extends { family: "multinomial" }
    ? MultinomialFit
    : Options extends { family?: infer Family }
      ? unknown extends Family
        ? Fit
        : "multinomial" extends Family
          ? AnyFit
          : Fit
      : Fit;

/** A fit in the user's units that lists only its non-zero coefficients. */
export interface Solution extends Evidence {
  lambda: number;
  intercepts: number[];
  /** Rising. Feature j of class k is at k·features + j. */
  indices: Int32Array;
  values: Float64Array;
}

/** A path as plain data. */
export interface PathData {
  family: FamilyInput;
  labels?: Label[];
  features: number;
  solutions: Solution[];
}

/** Fits at many λ. `at` writes one out in full. */
export interface Path<Kind extends AnyFit = Fit> extends PathData {
  lambdas: number[];
  at(index: number): Kind;
}

export function toFit({ family, labels, features }: Omit<PathData, "solutions">, solution: Solution): AnyFit {
  const { lambda, intercepts, indices, values, converged, kktViolation, dualityGap, loss, penalty } = solution;
  const all = new Float64Array(features * intercepts.length);
  for (let k = 0; k < indices.length; k++) all[indices[k]] = values[k];
  const several = intercepts.length > 1;
  const fit = {
    family,
    lambda,
    intercept: several ? [...intercepts] : describeFamily(family).traits.intercept ? intercepts[0] : 0,
    coefficients: several ? intercepts.map((_, k) => all.slice(k * features, (k + 1) * features)) : all,
    nonZeros: indices.length,
    converged,
    kktViolation,
    dualityGap,
    loss,
    penalty,
    objective: loss + penalty,
  } as AnyFit;
  if (labels) fit.labels = labels;
  return fit;
}

export function toPath<Kind extends AnyFit>(data: PathData): Path<Kind> {
  const { solutions } = data;
  const at = (index: number): Kind => {
    const solution = Number.isInteger(index) ? solutions.at(index) : undefined;
    if (!solution)
      throw failure(
        "bad-input",
        `the path has fits 0 to ${solutions.length - 1}, so there is none at ${index}`,
        RangeError,
      );
    return toFit(data, solution) as Kind;
  };
  return { ...data, lambdas: solutions.map((solution) => solution.lambda), at };
}

/** The coefficients of some solutions side by side: a column for each class of each. */
export function coefficientMatrix(features: number, solutions: readonly Solution[]): SparseMatrix {
  const classes = solutions[0].intercepts.length;
  const values = new Float64Array(solutions.reduce((sum, solution) => sum + solution.values.length, 0));
  const rowIndices = new Int32Array(values.length);
  const columnStarts = new Int32Array(solutions.length * classes + 1);
  let filled = 0;
  solutions.forEach((solution, step) => {
    values.set(solution.values, filled);
    const { indices } = solution;
    for (let k = 0, next = 0; k < classes; k++) {
      for (; next < indices.length && indices[next] < (k + 1) * features; next++)
        rowIndices[filled++] = indices[next] - k * features;
      columnStarts[step * classes + k + 1] = filled;
    }
  });
  return { kind: "sparse", rows: features, columns: solutions.length * classes, values, rowIndices, columnStarts };
}
