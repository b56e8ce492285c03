import { checkOptionNames, failure } from "@shrinkfit/core";
import { type Matrix, selectRows } from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import type { Target } from "@shrinkfit/solvers";
import {
  asTarget,
  checkProblem,
  foldTarget,
  predictLinks,
  selectResponse,
  targetRows,
} from "@shrinkfit/solvers/internal";
import { resolveSplitter } from "../folds/plan.js";
import type { Prepare } from "../folds/types.js";
import type { Split } from "../splitters/index.js";
import { type Assessed, crossValidateProcedure } from "./procedure.js";
import { type Candidate, checkCandidates, compare, SEARCH_OPTIONS, type SearchOptions } from "./search.js";

const OUTER_FOLDS = 5;

/** The options of a search, and its outer folds. */
export interface NestedOptions extends SearchOptions {
  /** Like `folds`, which are the inner ones. 5 by default, or `folds` itself if that is not a count. */
  outerFolds?: SearchOptions["folds"];
}

/** The error of a whole search, and what it chose in each outer fold. */
export interface Nested extends Assessed {
  /** What the search chose in each outer fold. */
  choices: { candidate: number; lambda: number }[];
}

/** The features of some rows, as if there were no others. */
function within(x: Matrix | Prepare, rows: Int32Array): Matrix | Prepare {
  if (typeof x !== "function") return selectRows(x, rows);
  const original = (places: Int32Array): Int32Array => places.map((place) => rows[place]);
  return (places) => {
    const prepared = x(original(places));
    return { ...prepared, transform: (others) => prepared.transform(original(others)) };
  };
}

/** What is left of some splits among these rows, which keeps groups whole and time in order. */
function restricted(splits: readonly Split[], rows: Int32Array, total: number): Split[] {
  const placeOf = new Int32Array(total).fill(-1);
  for (const [place, row] of rows.entries()) placeOf[row] = place;
  const places = (list: Int32Array): Int32Array =>
    Int32Array.from(list, (row) => placeOf[row]).filter((place) => place >= 0);
  return splits
    .map(({ train, test }) => ({ train: places(train), test: places(test) }))
    .filter(({ train, test }) => train.length > 0 && test.length > 0);
}

/** An honest error of `search`: it is repeated inside each outer fold, and scored on rows that it never saw. */
export async function nestedCrossValidate(
  candidates: readonly Candidate[],
  y: Target,
  options: NestedOptions = {},
): Promise<Nested> {
  checkOptionNames("nestedCrossValidate", options, [...SEARCH_OPTIONS, "outerFolds"]);
  const { outerFolds, onProgress, ...inner } = options;
  const checked = checkCandidates(candidates);
  const [{ x: first, ...own }] = checked;
  const whole = typeof first === "function" ? first(range(targetRows(y))) : { x: first, options: {} };
  const { rows: response } = checkProblem(whole.x, y, { ...inner, ...own, ...whole.options });
  const family = response.family.spec ?? response.family;
  const { y: split, classed } = foldTarget(response);
  const counted = typeof (inner.folds ?? 0) === "number";
  const given = counted ? undefined : resolveSplitter(inner, split.length, classed)(split.length, split);
  const outer =
    given && outerFolds === undefined
      ? given.filter(({ train }) => restricted(given, train, split.length).length > 0)
      : resolveSplitter(
          { folds: outerFolds ?? Math.min(OUTER_FOLDS, split.length), seed: inner.seed },
          split.length,
          classed,
        )(split.length, split);
  if (outer.length === 0)
    throw failure("bad-folds", "these folds leave none inside an outer fold; use at least 3", RangeError);

  const choices: Nested["choices"] = [];
  const procedure = async (train: Int32Array, test: Int32Array): Promise<Float64Array> => {
    const part = selectResponse(response, train);
    const parts = new Map([...new Set(checked.map(({ x }) => x))].map((x) => [x, within(x, train)]));
    const { curves, candidate, index, lambda } = await compare(
      checked.map((one) => ({ ...one, x: parts.get(one.x) as Matrix | Prepare })),
      asTarget(part.y, train.length, part.family),
      {
        ...inner,
        family,
        weights: part.weights,
        offset: part.offset,
        folds: given ? () => restricted(given, train, split.length) : inner.folds,
      },
    );
    choices.push({ candidate, lambda });
    const { x } = checked[candidate];
    const features = typeof x === "function" ? x(train).transform(test) : selectRows(x, test);
    return predictLinks([curves[candidate].path.solutions[index]], features, selectResponse(response, test).offset)[0];
  };
  const { weights, measure, signal } = inner;
  const assessed = await crossValidateProcedure(procedure, y, {
    family,
    weights,
    measure,
    signal,
    onProgress,
    folds: () => outer,
  });
  return { ...assessed, choices };
}
