import { columnMoments, toDense } from "@shrinkfit/linalg";
import { RowSpace, range } from "@shrinkfit/linalg/internal";
import type { Rows } from "../problem/rows.js";
import { columnFactor } from "../problem/scaling.js";
import { isSquare, penaltyFor, type Settings } from "../problem/settings.js";
import { unshift } from "../problem/user-units.js";
import { coefficientMatrix, type PathData, type Solution } from "../results.js";
import { describeTarget } from "../smooth/from-rows.js";
import type { PathRequest, SolvePaths } from "./request.js";

// X·Xᵀ costs about what the passes over X for one λ do, for every so many rows.
const ROWS_PER_LAMBDA = 20;
const MOST_ROWS = 2000;
const LEAST_COLUMNS = 100;
const LEAST_TOLERANCE = 1e-9;
// The share of the tolerance that the reduction may use up.
const NEGLIGIBLE = 0.05;

function suits({ x }: Rows, settings: Settings, { lambdas, budget, polish }: PathRequest): boolean {
  const { penalty, penaltyFactors, lower, upper, tolerance } = settings;
  const wide = x.columns >= Math.max(2 * x.rows, LEAST_COLUMNS);
  const pays = x.rows <= Math.min(MOST_ROWS, ROWS_PER_LAMBDA * (lambdas?.length ?? 100));
  const plain = isSquare(penalty) && !lower && !upper && !penaltyFactors?.includes(0);
  return wide && pays && plain && !budget && !polish && !lambdas?.includes(0) && tolerance >= LEAST_TOLERANCE;
}

/**
 * A ridge path with many more dense columns than rows, as one with only as many: under any loss, the solution lies in
 * the span of the rows. It returns nothing for a problem that this does not suit, or that would lose digits to X·Xᵀ.
 */
export function solveWideRidge(
  rows: Rows,
  settings: Settings,
  request: PathRequest,
  solve: SolvePaths,
): PathData[] | undefined {
  const { x, weights, family } = rows;
  if (x.kind !== "dense" || !suits(rows, settings, request)) return undefined;
  const { intercept, standardize, penaltyFactors, threads, tolerance } = settings;
  const { means, sds } = columnMoments(x, weights);
  const shifts = intercept ? means : new Float64Array(x.columns);
  const scales = means.map(
    (mean, j) => columnFactor(mean, sds[j], intercept, standardize) / Math.sqrt(penaltyFactors?.[j] ?? 1),
  );
  const kept = range(x.columns).filter((j) => scales[j] > 0);
  if (kept.length <= x.rows) return undefined;
  let variance = Infinity;
  for (const j of kept) variance = Math.min(variance, scales[j] ** 2 * (sds[j] ** 2 + (means[j] - shifts[j]) ** 2));

  const space = new RowSpace(x, { shifts, scales, threads });
  const scaling = { ...describeTarget(rows, intercept), shifts, features: x.columns };
  const penalty = penaltyFor(settings, family.identityLink, scaling.targetScale);
  const [path] = solve(
    { ...rows, x: space.factor },
    { ...settings, penalty, standardize: false, penaltyFactors: undefined },
    { ...request, standsFor: { count: kept.length, variance } },
  );

  const { classes } = family;
  const long = path.solutions.map(() => new Float64Array(classes * x.columns));
  const parts = long.flatMap((all) => Array.from({ length: classes }, (_, k) => all.subarray(k * x.columns)));
  const lost = space.expand(toDense(coefficientMatrix(x.rows, path.solutions)), parts);
  if (!(lost <= NEGLIGIBLE * tolerance)) return undefined;

  const indices = new Int32Array(classes * kept.length).map(
    (_, at) => Math.floor(at / kept.length) * x.columns + kept[at % kept.length],
  );
  const solutions = path.solutions.map((solution, step): Solution => {
    const values = long[step];
    for (let at = 0; kept.length < x.columns && at < indices.length; at++) values[at] = values[indices[at]];
    return {
      ...solution,
      ...unshift({ ...solution, indices, values: values.subarray(0, indices.length) }, scaling),
      // Turning the gradient back keeps its length, which bounds each of its entries.
      kktViolation: solution.kktViolation * Math.sqrt(x.rows),
    };
  });
  return [{ ...path, features: x.columns, solutions }];
}
