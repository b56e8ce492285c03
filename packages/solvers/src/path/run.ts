import { Moments, withWorkspace } from "@shrinkfit/linalg";
import { suitsSingle } from "../outer/precision.js";
import { Solver } from "../outer/solver.js";
import { type Rows, withoutWeightless } from "../problem/rows.js";
import type { Settings } from "../problem/settings.js";
import type { PathData, Solution } from "../results.js";
import { momentsOf, rowSmooth, suitsMoments } from "../smooth/from-rows.js";
import { GramSmooth } from "../smooth/gram-smooth.js";
import type { Smooth } from "../smooth/smooth.js";
import { TikhonovSmooth } from "../smooth/tikhonov.js";
import { spendBudget } from "./budget.js";
import { keepWarm } from "./keep-warm.js";
import { relaxed } from "./relax.js";
import { toSolution } from "./solution.js";
import { Walker } from "./walker.js";
import { solveWideTikhonov } from "./wide-tikhonov.js";

/** Checked rows, or for the gaussian loss the moments of the features and, last, of y − offset. */
export type Source = Rows | Moments;

export interface Request {
  /** An automatic grid when neither this nor `budget` is given. */
  lambdas?: readonly number[];
  budget?: number;
  /** One path comes back for each; by default only 1, the penalized fit. */
  blends?: readonly number[];
  /** Takes each fit as far as rounding allows, checked against the rows where there are any. */
  polish?: boolean;
}

function walk(walker: Walker, { lambdas, budget, blends = [1], polish = false }: Request): Solution[][] {
  const { solver } = walker;
  const grid = budget === undefined ? (lambdas ?? walker.automaticGrid()) : [Number.NaN];
  if (grid.length > 3) walker.expectPath();
  const order = grid.map((_, step) => step).sort((a, b) => grid[b] - grid[a]);
  const relaxing = blends.some((blend) => blend < 1);
  const total = grid.length * (relaxing ? 2 : 1);
  const solutions: Solution[] = new Array(grid.length);
  const snapshots: Map<number, number>[] = [];
  order.forEach((step, done) => {
    if (budget === undefined) walker.goTo(grid[step], polish);
    else spendBudget(walker, budget);
    solutions[step] = toSolution(solver, solver.evidence());
    if (relaxing) snapshots[step] = solver.snapshot();
    solver.settings.report({ done: done + 1, total });
  });
  const paths = blends.map(() => [...solutions]);
  for (let done = 0; relaxing && done < order.length; done++) {
    const step = order[done];
    relaxed(solver, solutions[step], snapshots[step], blends, polish).forEach((solution, k) => {
      paths[k][step] = solution;
    });
    solver.settings.report({ done: grid.length + done + 1, total });
  }
  return paths;
}

/** The one way into the solver, for input that has been checked. */
export function solvePaths(source: Source, settings: Settings, request: Request): PathData[] {
  const given = source instanceof Moments ? undefined : withoutWeightless(source);
  const reduced = given && solveWideTikhonov(given, settings, request, solvePaths);
  if (reduced) return reduced;
  const { lambdas, polish } = request;
  const summarized = given && !polish && !lambdas?.includes(0) && suitsMoments(given, lambdas?.length ?? 100);
  const rows = summarized ? undefined : given;
  const moments = given && summarized ? momentsOf(given, settings.threads) : (source as Moments);
  const unpenalized = lambdas?.includes(0) || request.blends?.some((blend) => blend < 1);
  const single = Boolean(rows && !polish && !unpenalized && suitsSingle(rows, settings));
  return withWorkspace(settings.threads, (space) => {
    let smooth: Smooth = rows ? rowSmooth(space, rows, settings, single) : new GramSmooth(space, moments, settings);
    const { matrix } = settings.penalty;
    if (matrix) smooth = new TikhonovSmooth(space, smooth, matrix, settings.penaltyFactors);
    const solver = new Solver(space, smooth, settings, !given || Boolean(given.family.identityLink));
    keepWarm(solver);
    const family = given ? (given.family.spec ?? given.family) : "gaussian";
    const { features } = smooth.scaling;
    return walk(new Walker(solver, rows), request).map((solutions) => ({
      family,
      labels: given?.labels,
      features,
      solutions,
    }));
  });
}
