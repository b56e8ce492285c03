import { checkOptionNames } from "@shrinkfit/core";
import { asMatrix, type Matrix, type MatrixInput, selectColumns, selectRows } from "@shrinkfit/linalg";
import { pick, range } from "@shrinkfit/linalg/internal";
import { bestSubset, bestSubsets, type SubsetFit, type SubsetOptions } from "@shrinkfit/solvers";
import {
  checkResponse,
  checkSettings,
  FIT_OPTIONS,
  type PathData,
  type Rows,
  selectResponse,
} from "@shrinkfit/solvers/internal";
import { trainingRows } from "../folds/fold.js";
import { planFolds } from "../folds/plan.js";
import type { CrossValidationOptions, Prepare } from "../folds/types.js";
import { condensedFolds } from "./condense.js";
import { amongAll, shortlist, tooWide } from "./shortlist.js";
import { type SizeCurve, validateSizes } from "./sizes.js";

/** The options of a subset search, and how rows are held out and scored. */
export interface SubsetValidationOptions
  extends SubsetOptions,
    Pick<CrossValidationOptions, "folds" | "seed" | "measure"> {
  maxSize?: number;
}

/** The error at each size, with the best subset of that size. */
export interface SubsetValidation extends SizeCurve {
  /** On all rows, one for each size. */
  fits: SubsetFit[];
  /** Whether every subset is proven the best of its size, in the folds too. */
  optimal: boolean;
  /** Whether x was too wide for the given `work`, so that each search kept to the front-runners of forward selection. */
  shortlisted: boolean;
}

function asPath(fits: readonly SubsetFit[]): PathData {
  return {
    family: "gaussian",
    features: fits[0].coefficients.length,
    solutions: fits.map(({ intercept, coefficients, support, ...evidence }) => {
      const indices = Int32Array.from(support).sort();
      return { ...evidence, intercepts: [intercept], indices, values: pick(coefficients, indices) };
    }),
  };
}

function asPrepare(input: MatrixInput | Prepare, rows: number): Prepare {
  if (typeof input === "function") return input;
  const x = asMatrix(input);
  const transform = (chosen: Int32Array): Matrix => selectRows(x, chosen);
  return (chosen) => ({ x: chosen.length === rows ? x : transform(chosen), transform });
}

/** Chooses the size of a best subset. The search is repeated in each fold, with `work` as its budget there too. */
export async function crossValidateSubsets(
  x: MatrixInput | Prepare,
  y: ArrayLike<number>,
  options: SubsetValidationOptions = {},
): Promise<SubsetValidation> {
  checkOptionNames("crossValidateSubsets", options, [...FIT_OPTIONS, "maxSize", "work", "folds", "seed", "measure"]);
  const { folds, seed, measure, maxSize, ...own } = options;
  let optimal = true;
  const searchAll = (rows: Rows): SubsetFit[] => {
    const { x, y, weights, offset } = rows;
    const shared = { ...own, weights, offset, onProgress: undefined };
    const listed = shortlisted ? shortlist(rows, settings, steps) : undefined;
    const found = bestSubsets(listed ? selectColumns(x, listed) : x, y, { ...shared, maxSize });
    const larger = listed ? found.map((fit) => amongAll(fit, listed, x.columns)) : found;
    optimal &&= larger.every((fit) => fit.optimal);
    const empty = bestSubset(selectColumns(x, []), y, { ...shared, size: 0 });
    return [{ ...empty, coefficients: new Float64Array(x.columns) }, ...larger];
  };
  const prepare = asPrepare(x, y.length);
  const whole = prepare(range(y.length)).x;
  const response = checkResponse(y, whole.rows, options);
  const settings = checkSettings(options, whole.columns);
  const plan = planFolds({ folds, seed, measure }, response, settings);
  const steps = maxSize ?? whole.columns;
  const shortlisted = tooWide(whole, steps, own.work ?? Infinity);
  const fits = searchAll({ ...response, x: whole });
  const tests: Matrix[] = [];
  const condensed = typeof x === "function" ? undefined : condensedFolds({ ...response, x: whole }, plan.folds);
  const fitFold = (k: number): PathData => {
    if (condensed) return asPath(searchAll(condensed(k)));
    const train = trainingRows(plan.folds[k], y.length);
    const prepared = prepare(train);
    const path = asPath(searchAll({ ...selectResponse(response, train), x: prepared.x }));
    tests[k] = prepared.transform(plan.folds[k].test);
    return path;
  };
  const source = {
    response,
    sizes: fits.map(({ size }) => size),
    path: asPath(fits),
    fitFold,
    testFeatures: (k: number) => tests[k] ?? selectRows(whole, plan.folds[k].test),
  };
  return { ...(await validateSizes(source, plan, settings)), fits, optimal, shortlisted };
}
