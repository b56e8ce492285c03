import { checkOptionNames, failure } from "@shrinkfit/core";
import { asMatrix, type Matrix, type MatrixInput } from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import type { AnyFit, Fit, FitFor, Target } from "@shrinkfit/solvers";
import { checkProblem, solvePaths, targetRows, toFit } from "@shrinkfit/solvers/internal";
import { crossValidate, crossValidatePrepared } from "../cross-validate.js";
import { CROSS_VALIDATION_OPTIONS } from "../folds/plan.js";
import type { CrossValidation, CrossValidationOptions, Estimate, Prepare } from "../folds/types.js";
import { resolveMeasure } from "../measures/index.js";
import type { Split, Splitter } from "../splitters/index.js";
import type { Rule } from "./choose-candidate.js";
import { type Comparison, compareCandidates, finalRequest } from "./compare.js";

const OWN_OPTIONS = ["penalty", "penaltyFactors", "lower", "upper", "lambdas", "relax"] as const;
export const SEARCH_OPTIONS: readonly string[] = [...CROSS_VALIDATION_OPTIONS, "rule"];

/** Features, with the options in which this candidate differs from the rest. */
export interface Candidate extends Pick<CrossValidationOptions, (typeof OWN_OPTIONS)[number]> {
  /** A matrix, or how to learn one from each fold's training rows. */
  x: MatrixInput | Prepare;
}

export type CheckedCandidate = Omit<Candidate, "x"> & { x: Matrix | Prepare };

/** How candidates are cross-validated, and the rule that picks one. */
export interface SearchOptions extends CrossValidationOptions {
  /** `"min"` by default. `"1se"` takes the earliest candidate, at its largest λ, within one standard error of the best. */
  rule?: Rule;
}

/** The best candidate, and how each did. */
export interface Search<Kind extends AnyFit = Fit> extends Comparison<CrossValidation<Kind>> {
  lambda: number;
  /** It flatters the choice, since it is the best of many. `nestedCrossValidate` does not. */
  score: Estimate;
  /** On all rows. */
  fit: Kind;
}

export function checkCandidates(candidates: readonly Candidate[]): CheckedCandidate[] {
  if (!Array.isArray(candidates) || candidates.length === 0)
    throw failure("bad-option", "candidates must be an array with at least one { x }", TypeError);
  const converted = new Map<MatrixInput, Matrix>();
  return candidates.map((candidate: Candidate) => {
    checkOptionNames("a candidate", candidate, ["x", ...OWN_OPTIONS]);
    const { x } = candidate;
    if (typeof x === "function") return { ...candidate, x };
    const matrix = converted.get(x) ?? asMatrix(x);
    converted.set(x, matrix);
    return { ...candidate, x: matrix };
  });
}

/** A splitter that answers every candidate alike, even if the given one is random. */
function remembering(splitter: Splitter): Splitter {
  let splits: Split[] | undefined;
  return (rows, y) => {
    splits ??= splitter(rows, y);
    return splits;
  };
}

/** The search without its last, polished fit. */
export async function compare(
  candidates: readonly CheckedCandidate[],
  y: Target,
  { rule, onProgress, ...shared }: SearchOptions,
): Promise<Omit<Search<AnyFit>, "fit">> {
  const folds = typeof shared.folds === "function" ? remembering(shared.folds) : shared.folds;
  const { curves, candidate, index } = await compareCandidates<CheckedCandidate, CrossValidation<AnyFit>>(
    candidates,
    ({ x, ...own }, report, [first]) => {
      // What a family learns from the rows is kept, so that all candidates are scored by one loss.
      const options: CrossValidationOptions = {
        ...shared,
        ...own,
        folds,
        family: first?.path.family ?? shared.family,
        onProgress: report,
      };
      return typeof x === "function" ? crossValidatePrepared(x, y, options) : crossValidate(x, y, options);
    },
    { rule, onProgress, higherIsBetter: resolveMeasure(shared.measure).higherIsBetter },
  );
  const { lambdas, mean, standardError } = curves[candidate];
  return {
    curves,
    candidate,
    index,
    lambda: lambdas[index],
    score: { mean: mean[index], standardError: standardError[index] },
  };
}

/** Cross-validates every candidate on the same folds, and chooses one with its λ. List them from the simplest on. */
export async function search<const Options extends SearchOptions = Record<never, never>>(
  candidates: readonly Candidate[],
  y: Target,
  given?: Options,
): Promise<Search<FitFor<Options>>> {
  const options: SearchOptions = given ?? {};
  checkOptionNames("search", options, SEARCH_OPTIONS);
  const checked = checkCandidates(candidates);
  const found = await compare(checked, y, options);
  const { x, ...own } = checked[found.candidate];
  const prepared = typeof x === "function" ? x(range(targetRows(y))) : { x, options: {} };
  const { path, relax } = found.curves[found.candidate];
  const all = { ...options, ...own, ...prepared.options, family: path.family, onProgress: undefined };
  const { rows, settings } = checkProblem(prepared.x, y, all);
  const [last] = solvePaths(
    rows,
    settings,
    finalRequest(settings, { lambda: found.lambda, relax, grid: path.lambdas }),
  );
  return { ...found, fit: toFit(last, last.solutions[last.solutions.length - 1]) } as Search<FitFor<Options>>;
}
