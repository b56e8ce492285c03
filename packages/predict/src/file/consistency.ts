import { quote } from "@shrinkfit/core";
import type { ModelColumn } from "./columns.js";
import type { Model } from "./model.js";
import type { Factor, ModelTerm } from "./terms.js";

function suits(factor: Factor, column: ModelColumn | undefined): boolean {
  if (!column || factor.kind === "missing") return Boolean(column);
  if (column.type === "text") return factor.kind === "word";
  if (column.type === "category") return factor.kind === "level" || factor.kind === "other";
  return factor.kind === "polynomial" ? Boolean(column.axis) : ["value", "curve", "wild"].includes(factor.kind);
}

/** What is wrong between the fields of a model whose every field has the right shape. */
export function inconsistency(model: Model): string | undefined {
  const { link, labels, targets, intercepts, residuals, targetResiduals = [], baseline = [] } = model;
  const labelsSuit = link === "softmax" ? labels : !labels || (link === "logit" && labels.length === 2);
  if (!labelsSuit) return `its labels do not suit the ${link} link`;
  const outputs = (link === "softmax" ? labels : targets)?.length ?? 1;
  if (intercepts.length !== outputs) return `it has ${intercepts.length} intercepts, and needs ${outputs}`;

  const columns = new Map(model.columns.map((column) => [column.name, column]));
  const misfit = (terms: ModelTerm[], width: number): ModelTerm | undefined =>
    terms.find(
      ({ factors, coefficients }) =>
        coefficients.length !== factors.reduce((size, one) => size * ("knots" in one ? one.knots.length : 1), width) ||
        !factors.every((factor) => suits(factor, columns.get(factor.column))),
    );
  const spreads = [residuals, ...targetResiduals].flatMap((each) => each?.spread ?? []);
  const term = misfit(model.terms, outputs) ?? spreads.map(({ terms }) => misfit(terms, 1)).find(Boolean);
  if (term) return `the term ${quote(term.name)} does not match the columns and intercepts`;

  const uneven = [
    model.columns.some((column) => column.type === "text" && column.words.length !== column.idf.length) && "idf",
    model.columns.some(({ mean }) => mean && mean.length !== outputs) && "mean",
    spreads.some(({ knots, values }) => knots.length !== values.length) && "spread",
    baseline.some(({ times, hazards }) => times.length !== hazards.length) && "baseline",
  ].find(Boolean);
  return uneven ? `its ${uneven} has the wrong length` : undefined;
}
