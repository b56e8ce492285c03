import { failure, list, noticeOf, quote, text } from "@shrinkfit/core";
import { column, columnMoments } from "@shrinkfit/linalg/internal";
import { ridge } from "@shrinkfit/regularizers";
import { fit } from "@shrinkfit/solvers";
import { targetOf } from "../data/observations.js";
import { fitOptions, type Job } from "../fitting/prepare.js";
import { equationsOf } from "./assemble.js";

const LAMBDAS = [1e-6, 1e-9];
/** Terms that grow by less than this share of the fastest only follow it. */
const FOLLOWING = 0.6;
const MOST_LOOKED_AT = 20;

/** The terms whose reach in η still grows as a trace of ridge shrinks further. */
function growingTerms({ recipe, data, prepared: { x, kept } }: Job): string[] {
  const options = { ...fitOptions(recipe, data), penalty: ridge(), standardize: true };
  const [before, after] = LAMBDAS.map(
    (lambda) => equationsOf(fit(x, targetOf(data), { ...options, lambda })).coefficients,
  );
  const { sds } = columnMoments(x);
  const growth = (j: number): number => Math.max(...after.map((values, c) => Math.abs(values[j] - before[c][j])));
  const reaches = [...kept.keys()]
    .sort((a, b) => growth(b) * sds[b] - growth(a) * sds[a])
    .slice(0, MOST_LOOKED_AT)
    .map((j) => {
      const sorted = column(x, j).toSorted();
      return { name: recipe.layout.names[kept[j]], reach: growth(j) * (sorted[x.rows - 1] - sorted[0]) };
    })
    .sort((a, b) => b.reach - a.reach);
  return reaches.filter(({ reach }) => reach > FOLLOWING * reaches[0].reach).map(({ name }) => name);
}

/** The solver's error for a fit that has no minimum, with the terms that cause it. Any other error is returned as it is. */
export function withSeparatingTerms(error: unknown, job?: Job): unknown {
  if (!job || noticeOf(error).code !== "no-finite-fit") return error;
  const terms = growingTerms(job);
  if (terms.length === 0) return error;
  const what = job.recipe.plan.target.labels ? "the classes are separable" : "some rows are separable from the rest";
  return failure(
    "no-finite-fit",
    text`${what} by ${list(terms.map(quote))}, so at ${{ option: "lambda", value: "0" }} the coefficients grow without end; use a λ above 0, or leave that out`,
    RangeError,
  );
}
