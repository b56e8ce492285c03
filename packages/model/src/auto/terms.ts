import {
  type BinnedBlock,
  type BinnedMatrix,
  binnedMatrix,
  columnMoments,
  pick,
  type SparseMatrix,
  selectRows,
} from "@shrinkfit/linalg/internal";
import { pointCount } from "@shrinkfit/transforms/internal";
import type { Observations } from "../data/observations.js";
import type { Roles } from "../data/roles.js";
import { rowsOf } from "../data/sample.js";
import type { Plan } from "../features/plan.js";
import { type TermwiseOptions, termwiseOptions } from "../fitting/penalties.js";
import { modelMatrix } from "../fitting/prepare.js";
import { makeRecipe, type Recipe } from "../fitting/recipe.js";
import type { ModelOptions } from "../types/options.js";
import { type Input, listInputs } from "./inputs.js";
import { type Group, groupOf, type Prior, shapeGroup } from "./prior.js";

/** All that `auto` builds its models from. None of it has seen the target. */
export interface Terms {
  data: Observations;
  inputs: Input[];
  /** The curves and pairs that the user named. */
  namedCurves: Set<string>;
  namedPairs: [Input, Input][];
  /** The features that no curve stands in for: their recipe, matrix, groups, and the user's factors and bounds. */
  recipe: Recipe;
  plain: SparseMatrix;
  plainGroups: Map<number, Group>;
  termwise: TermwiseOptions;
}

/** With more columns of numbers than this, all keep their straight lines, and screening gives curves to so many. */
export const MOST_CURVES = 100;
// A feature that is 0 in all but this share of the rows is scaled as if it were half as large again.
const RARE = 0.01;

const RIDGE = { degree: 1, penalty: "ridge" } as const;

/** The columns whose terms have bounds or penalty factors. They are left as they are. */
function fixedColumns(plan: Plan, options: ModelOptions): Set<number> {
  const recipe = makeRecipe(plan, RIDGE, options);
  const { terms } = recipe.layout;
  const { penaltyFactors, lower, upper } = termwiseOptions(recipe, [...terms.keys()]);
  const isFixed = (k: number): boolean =>
    (penaltyFactors?.[k] ?? 1) !== 1 || [lower, upper].some((bounds) => Number.isFinite(bounds?.[k]));
  return new Set(terms.flatMap(([[j]], k) => (isFixed(k) ? [plan.features[j].column] : [])));
}

function groupsOf({ plan, layout }: Recipe, sds: Float64Array): Map<number, Group> {
  const features = layout.terms.map(([[j]]) => plan.features[j]);
  const groups = new Map<number, Group>();
  for (let start = 0, end = 0; start < features.length; start = end) {
    const { column } = features[start];
    while (features[end]?.column === column) end++;
    const own = features.slice(start, end);
    const shares = Float64Array.from(own, ({ density }) => density / (density + RARE));
    const spreads = sds.slice(start, end).map((sd) => sd * sd);
    groups.set(column, groupOf(1, shares, { inputs: [], sides: [], spreads }));
  }
  return groups;
}

export function listTerms(plan: Plan, data: Observations, options: ModelOptions, requests: Roles["requests"]): Terms {
  const asked = (option: string): string[][] =>
    requests.flatMap((request) => (request.option === option ? [request.columns] : []));
  const fixed = fixedColumns(plan, options);
  const inputs = listInputs(plan, rowsOf(data), (use) => !fixed.has(use));
  const curves = inputs.filter(({ bends }) => bends);
  const replaced = new Set(curves.flatMap(({ use, replaces }) => replaces.map((slot) => `${use} ${slot}`)));
  const features = plan.features.filter(
    ({ column, slot }) => curves.length > MOST_CURVES || !replaced.has(`${column} ${slot}`),
  );
  const recipe: Recipe = { ...makeRecipe({ ...plan, features }, RIDGE, options), storage: "sparse" };
  const kept = [...recipe.layout.terms.keys()];
  const plain = modelMatrix(recipe, { columns: plan.columns, kept }, data.sample) as SparseMatrix;
  const named = (name: string): Input[] => inputs.filter(({ column }) => column.name === name);
  return {
    data,
    inputs,
    namedCurves: new Set(asked("curves").flat()),
    namedPairs: asked("pairs").flatMap(([a, b]) =>
      named(a).flatMap((first) => named(b).map((second): [Input, Input] => [first, second])),
    ),
    recipe,
    plain,
    plainGroups: groupsOf(recipe, columnMoments(plain, data.weights).sds),
    termwise: termwiseOptions(recipe, kept),
  };
}

export function curveGroup({ data }: Terms, input: Input, weight: number): Group {
  return shapeGroup([input], [input.side(data.sample.rows < 8000 ? 32 : 64, true)], weight);
}

/** A pair has about as many cells whatever its inputs, so beside one with few values the other is followed more finely. */
export function pairGroup({ data }: Terms, inputs: [Input, Input], weight: number): Group {
  const bins = data.sample.rows < 1500 ? 8 : 16;
  const sides = inputs.map((input, k) =>
    input.side(pointCount(inputs[1 - k].side(bins).axis) <= bins / 2 ? 2 * bins : bins),
  );
  return shapeGroup(inputs, sides, weight);
}

/** The terms of a prior in some rows. */
export function matrixOf({ plain }: Terms, prior: Prior, rows: Int32Array): BinnedMatrix {
  const shapes = prior.filter(({ sides }) => sides.length > 0);
  const sides = [...new Set(shapes.flatMap((group) => group.sides))];
  return binnedMatrix({
    rows: rows.length,
    positions: sides.map(({ positions }) => pick(positions, rows)),
    blocks: shapes.map(
      (group) =>
        group.sides.map((side) => ({ axis: sides.indexOf(side), basis: side.basis })) as unknown as BinnedBlock,
    ),
    rest: selectRows(plain, rows),
  });
}
