import type { Factor, ModelColumn, ModelTerm } from "@shrinkfit/predict";
import { type Expression, kindOf, levelName, partName } from "@shrinkfit/transforms/internal";
import type { Learned } from "../fitting/prepare.js";
import type { Recipe } from "../fitting/recipe.js";

function nameOf(factor: Factor): string {
  if (factor.kind !== "curve") return `${factor.column}=${levelName(factor)}`;
  return factor.part ? `${factor.column} (${partName(factor.part)})` : factor.column;
}

/** Features on the same knots add up to one curve. */
function addCurve(curves: Map<string, ModelTerm>, { factors, values = [] }: Expression, byOutput: number[]): void {
  const key = JSON.stringify(factors);
  const outputs = byOutput.length;
  const curve = curves.get(key) ?? {
    name: factors.map(nameOf).join(" × "),
    factors,
    coefficients: new Array(values.length * outputs).fill(0),
  };
  curves.set(key, curve);
  values.forEach((value, knot) => {
    for (let c = 0; c < outputs; c++) curve.coefficients[knot * outputs + c] += value * byOutput[c];
  });
}

/**
 * A fit in the primitives of the model file, given each output's coefficients of the kept terms. It has the terms that
 * are not 0, and the columns but for sparse ones that no term uses: of those there may be millions.
 */
export function expressFit(
  { plan, layout }: Recipe,
  learned: Learned,
  coefficients: readonly Float64Array[],
): { columns: ModelColumn[]; terms: ModelTerm[] } {
  const expressed = learned.columns.map((state) => kindOf(state).express(state));
  const expressionOf = ([j, degree]: [number, number]): Expression => {
    const { column, slot } = plan.features[j];
    const { name, axis } = learned.columns[column];
    return axis && slot === 0
      ? { factors: [{ kind: "polynomial", column: name, degree }] }
      : expressed[column].features[slot];
  };
  const terms: ModelTerm[] = [];
  const curves = new Map<string, ModelTerm>();
  for (const [j, k] of learned.kept.entries()) {
    if (coefficients.every((values) => values[j] === 0)) continue;
    // Adding 0 turns −0, which JSON cannot hold, into 0.
    const byOutput = coefficients.map((values) => values[j] + 0);
    const parts = layout.terms[k].map(expressionOf);
    if (parts[0].values) for (const part of [parts[0], ...(parts[0].plus ?? [])]) addCurve(curves, part, byOutput);
    else
      terms.push({ name: layout.names[k], factors: parts.flatMap(({ factors }) => factors), coefficients: byOutput });
  }
  terms.push(...curves.values());
  const used = new Set(terms.flatMap(({ factors }) => factors.map(({ column }) => column)));
  const gaps = new Set(plan.gaps);
  const columns = new Map<string, ModelColumn>();
  for (const [j, { columns: read }] of expressed.entries()) {
    for (const column of read) {
      // A column's own kind comes before any that takes it with another.
      if (columns.has(column.name) || (plan.used[j].statistics.type === "sparse" && !used.has(column.name))) continue;
      columns.set(column.name, gaps.has(column.name) ? { ...column, gaps: true } : column);
    }
  }
  return { columns: [...columns.values()], terms };
}
