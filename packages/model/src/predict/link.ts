import { addScaled, type PolynomialTerm } from "@shrinkfit/transforms";
import { numbersIn, type Sample } from "../data/sample.js";
import { encodeTerms, unseenSlot } from "../features/encode.js";
import { type Feature, listFeatures } from "../features/features.js";
import type { Model, ModelTerm } from "../types/model.js";

/**
 * Gives each category one more feature, which marks its unseen levels. A term is linear in an indicator, so that
 * feature's coefficient is the mean of the levels' coefficients, weighted by their shares.
 */
function withUnseenLevels(model: Model): { features: Feature[]; terms: Omit<ModelTerm, "name">[] } {
  const features = listFeatures(model.columns);
  const unseen = model.columns.map((column, at) =>
    column.type === "category" ? features.push({ name: column.name, column: at, slot: unseenSlot(column) }) - 1 : -1,
  );
  const added = new Map<string, Omit<ModelTerm, "name">>();
  const vary = (factors: PolynomialTerm, coefficients: number[], from: number): void => {
    for (let k = from; k < factors.length; k++) {
      const { column: at, slot } = features[factors[k][0]];
      const column = model.columns[at];
      if (column.type !== "category") continue;
      const varied = factors.with(k, [unseen[at], 1]);
      const part = coefficients.map((value) => value * column.shares[slot]);
      const sum = added.get(String(varied))?.coefficients;
      added.set(String(varied), { factors: varied, coefficients: part.map((value, c) => value + (sum?.[c] ?? 0)) });
      vary(varied, part, k + 1);
    }
  };
  for (const { factors, coefficients } of model.terms) vary(factors, coefficients, 0);
  return { features, terms: [...model.terms, ...added.values()] };
}

/** A function from rows to η, which is column-major, rows × equations. It makes no matrix, and skips unused columns. */
export function linkFunction(model: Model, extrapolate = model.extrapolate): (sample: Sample) => Float64Array {
  const { features, terms } = withUnseenLevels(model);
  const encoding = { columns: model.columns, features, terms: terms.map(({ factors }) => factors), extrapolate };
  return (sample: Sample): Float64Array => {
    const link = new Float64Array(sample.rows * model.intercepts.length);
    const parts = columnsOf(link, model.intercepts.length);
    for (const [c, part] of parts.entries()) {
      part.fill(model.intercepts[c]);
      if (model.offset !== undefined) addScaled(part, 1, { values: numbersIn(sample, model.offset) });
    }
    let at = 0;
    for (const vector of encodeTerms(sample, encoding)) {
      for (const [c, value] of terms[at++].coefficients.entries()) if (value !== 0) addScaled(parts[c], value, vector);
    }
    return link;
  };
}

/** Views of the columns of a column-major array. */
export function columnsOf(values: Float64Array, count: number): Float64Array[] {
  const rows = values.length / count;
  return Array.from({ length: count }, (_, c) => values.subarray(c * rows, (c + 1) * rows));
}
