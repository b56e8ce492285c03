import { column, columnMoments } from "@shrinkfit/linalg/internal";
import { ridge } from "@shrinkfit/regularizers";
import type { Solution } from "@shrinkfit/solvers/internal";
import { axisName, type FeatureInfo, pointCount, type ShapeState } from "@shrinkfit/transforms/internal";
import type { Use } from "../features/columns.js";
import type { Plan } from "../features/plan.js";
import { type Job, modelMatrix } from "../fitting/prepare.js";
import { makeRecipe, type Recipe } from "../fitting/recipe.js";
import { fittedVariances, type Group, type Prior, penaltyFactors, termCount } from "./prior.js";
import type { Terms } from "./terms.js";

/** The sum of a group's terms at each point of its grid. */
function tableOf({ sides }: Group, coefficients: Float64Array): number[] {
  const [first, second = [Float64Array.of(1)]] = sides.map(({ basis }) =>
    Array.from({ length: basis.columns }, (_, j) => column(basis, j)),
  );
  const width = second[0].length;
  const table = new Float64Array(pointCount(sides[0].axis) * width);
  first.forEach((f, p) => {
    const line = second[0].map((_, b) =>
      second.reduce((sum, g, q) => sum + coefficients[p * second.length + q] * g[b], 0),
    );
    for (let cell = 0; cell < table.length; cell++) table[cell] += f[Math.floor(cell / width)] * line[cell % width];
  });
  return Array.from(table);
}

function useOf(plan: Plan, group: Group, byOutput: Float64Array[]): Use & { state: ShapeState } {
  const axes = group.sides.map(({ axis }) => axis);
  const name = axes.map(axisName).join(" × ");
  const { statistics, detail } = plan.used[group.inputs[0].use];
  const labels = plan.target.several?.map((target) => target.name) ?? plan.target.labels;
  const features = byOutput.map(
    (_, c): FeatureInfo => ({
      name: `${axes.length > 1 ? "pair" : "curve"}(${name})${byOutput.length > 1 ? ` for ${labels?.[c]}` : ""}`,
      density: 1,
    }),
  );
  return {
    state: { kind: "shape", name, type: axes[0].column.type, axes, tables: byOutput.map((own) => tableOf(group, own)) },
    features,
    inputs: [...new Set(axes.map((axis) => axis.column.name))],
    statistics,
    detail: detail.replace(/^a number|^days since 1970/, "a curve"),
  };
}

/** How many terms a fit has once it is collapsed. */
export function collapsedCount(prior: Prior, fit: Solution): number {
  return fittedVariances(prior, fit).reduce((count, fitted, g) => {
    const used = fitted.filter((variance) => variance > 0).length;
    return count + (prior[g].sides.length > 0 ? Math.min(used, 1) * fit.intercepts.length : used);
  }, 0);
}

/**
 * The same fit with one feature for each curve and pair (and output), whose coefficient is 1. From here on it is an
 * ordinary model of a few terms, which is described and saved as any other.
 */
export function collapse(terms: Terms, recipe: Recipe, prior: Prior, fit: Solution): { job: Job; solution: Solution } {
  const { data, plain } = terms;
  const [count, outputs] = [termCount(prior), fit.intercepts.length];
  const all = new Float64Array(outputs * count);
  for (const [k, index] of fit.indices.entries()) all[index] = fit.values[k];
  const between = (from: number, to: number): Float64Array[] =>
    fit.intercepts.map((_, c) => all.subarray(c * count + from, c * count + to));
  const factors = penaltyFactors(prior);

  let start = 0;
  const shapes = prior.flatMap((group) => {
    const [from, to] = [start, start + group.shares.length];
    start = to;
    const byOutput = between(from, to);
    if (group.sides.length === 0 || byOutput.every((own) => own.every((value) => value === 0))) return [];
    const costs = byOutput.map((own) =>
      own.reduce((sum, value, j) => sum + (value && value * value * factors[from + j]), 0),
    );
    return [{ use: useOf(recipe.plan, group, byOutput), costs }];
  });
  const { columns, used, features } = recipe.plan;
  const plan: Plan = {
    ...recipe.plan,
    columns: [...columns, ...shapes.map(({ use }) => use.state)],
    used: [...used, ...shapes.map(({ use }) => use)],
    features: [
      ...features,
      ...shapes.flatMap(({ use }, s) =>
        use.features.map((feature, slot) => ({ ...feature, column: columns.length + s, slot })),
      ),
    ],
  };
  const collapsed = makeRecipe(plan, recipe.setting, recipe.options);
  const learned = { columns: plan.columns, kept: [...collapsed.layout.terms.keys()] };
  const x = modelMatrix(collapsed, learned, data.sample);

  const entries = between(count - plain.columns, count).flatMap((own, c) => [
    ...Array.from(own, (value, j) => [c * x.columns + j, value]).filter(([, value]) => value !== 0),
    ...shapes.map((_, s) => [c * x.columns + plain.columns + s * outputs + c, 1]),
  ]);
  const solution = {
    ...fit,
    indices: Int32Array.from(entries, ([index]) => index),
    values: Float64Array.from(entries, ([, value]) => value),
  };
  // Scaling a shape costs what scaling its terms does. Diagnostics see that as a ridge, of the size of the fit's penalty.
  const costs = [...factors.subarray(count - plain.columns), ...shapes.flatMap((shape) => shape.costs)];
  const ofRidge = entries.reduce(
    (sum, [index, value]) => sum + (fit.lambda / 2) * costs[index % x.columns] * value * value,
    0,
  );
  const scale = fit.penalty / ofRidge || 1;
  const { sds } = columnMoments(x, data.weights);
  const standardized = sds.map((sd, j) => (sd > 0 ? (scale * costs[j]) / (sd * sd) : Infinity));
  const prepared = { ...learned, x, termwise: { penalty: ridge(), penaltyFactors: standardized } };
  return { job: { recipe: collapsed, data, prepared }, solution };
}
