import { quote } from "@shrinkfit/core";
import type { ModelColumn } from "./columns.js";
import type { Model } from "./model.js";
import type { Factor, ModelTerm } from "./terms.js";

/** Names the first term that does not fit the columns, or has the wrong number of coefficients. */
export function misfit(
  terms: ModelTerm[],
  columns: ModelColumn[],
  outputs: number,
  suits = (_: Factor, column?: ModelColumn): unknown => column,
): string | undefined {
  const named = new Map(columns.map((column) => [column.name, column]));
  const term = terms.find(
    ({ factors, coefficients }) =>
      coefficients.length !== factors.reduce((size, one) => size * ("knots" in one ? one.knots.length : 1), outputs) ||
      !factors.every((factor) => suits(factor, named.get(factor.column))),
  );
  return term && `the term ${quote(term.name)} does not match the columns`;
}

/** What is wrong between the fields of a model whose every field has the right shape. */
export function inconsistency({ link, labels, targets, intercepts, terms, columns }: Model): string | undefined {
  const labelsSuit = link === "softmax" ? labels : !labels || (link === "logit" && labels.length === 2);
  if (!labelsSuit) return `its labels do not suit the ${link} link`;
  const outputs = (link === "softmax" ? labels : targets)?.length ?? 1;
  if (intercepts.length !== outputs) return `it has ${intercepts.length} intercepts, and needs ${outputs}`;
  return misfit(terms, columns, outputs);
}
