import { Moments } from "@shrinkfit/linalg";
import { withWorkspace } from "@shrinkfit/linalg/internal";
import { suitsSingle, suitsSingleMoments, suitsSingleStart } from "../outer/precision.js";
import { Solver } from "../outer/solver.js";
import { type Rows, withoutWeightless } from "../problem/rows.js";
import type { Settings } from "../problem/settings.js";
import type { PathData, Solution } from "../results.js";
import { gramSmooth, rowSmooth, suitsMoments } from "../smooth/from-rows.js";
import { GramSmooth } from "../smooth/gram-smooth.js";
import type { Smooth } from "../smooth/smooth.js";
import { TikhonovSmooth } from "../smooth/tikhonov.js";
import { spendBudget } from "./budget.js";
import { keepWarm } from "./keep-warm.js";
import { relaxed } from "./relax.js";
import type { PathRequest, RowsOrMoments } from "./request.js";
import { toSolution, toUnprovenSolution } from "./solution.js";
import { Walker } from "./walker.js";
import { solveWideRidge } from "./wide-ridge.js";
import { solveWideTikhonov } from "./wide-tikhonov.js";

// A polished fit needs the rows, and so a copy of them, unless its columns and residual stand out from rounding by this much.
const SOUND = 1e-4;
const WORTH_SPARING = 1_000_000;

// With more λ than this, set-up that serves a whole path pays.
const FEW_LAMBDAS = 3;

function walk(walker: Walker, request: PathRequest): Solution[][] {
  const { lambdas, budget, blends = [1], polish = false, scoreOnly, standsFor, mostTerms = Infinity } = request;
  const { solver } = walker;
  const grid = budget === undefined ? (lambdas ?? walker.automaticGrid(standsFor)) : [Number.NaN];
  if (grid.length > FEW_LAMBDAS) walker.expectPath();
  const order = grid.map((_, step) => step).sort((a, b) => grid[b] - grid[a]);
  const relaxing = blends.some((blend) => blend < 1);
  const total = grid.length * (relaxing ? 2 : 1);
  const solutions: Solution[] = new Array(grid.length);
  const snapshots: Map<number, number>[] = [];
  for (const [done, step] of order.entries()) {
    if (budget === undefined) walker.goTo(grid[step], polish);
    else spendBudget(walker, budget);
    solutions[step] = scoreOnly ? toUnprovenSolution(solver) : toSolution(solver, solver.evidence());
    if (relaxing) snapshots[step] = solver.snapshot();
    solver.settings.report({ done: done + 1, total });
    const { indices, intercepts } = solutions[step];
    const isCrowded = done >= FEW_LAMBDAS && indices.length > mostTerms * intercepts.length;
    if (isCrowded || done + 1 === request.mostSteps || request.until?.(solutions[step])) {
      solutions.length = order.length = done + 1;
      break;
    }
  }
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

/** Each blend's solutions, and whether the last was conditioned well enough to lose no digits to a Gram matrix. */
function solveFrom(
  source: RowsOrMoments,
  settings: Settings,
  request: PathRequest,
  summarize = false,
): { paths: Solution[][]; sound: boolean } {
  const { lambdas, blends, polish } = request;
  const given = source instanceof Moments ? undefined : source;
  const rows = summarize ? undefined : given;
  const unpenalized = lambdas?.includes(0) || blends?.some((blend) => blend < 1);
  const mayRound = !polish || (rows && lambdas?.length === 1 && suitsSingleStart(rows));
  const single = Boolean(given && mayRound && !unpenalized && suitsSingle(given, settings));
  return withWorkspace(settings.threads, (space) => {
    let smooth: Smooth =
      source instanceof Moments
        ? new GramSmooth(space, source, settings)
        : summarize
          ? gramSmooth(space, source, settings, single && !request.scoreOnly && suitsSingleMoments(source))
          : rowSmooth(space, source, settings, single);
    const { matrix } = settings.penalty;
    if (matrix) smooth = new TikhonovSmooth(space, smooth, matrix, settings.penaltyFactors);
    const solver = new Solver(space, smooth, settings, !rows || Boolean(rows.family.identityLink));
    keepWarm(solver);
    const paths = walk(new Walker(solver, rows), request);
    return { paths, sound: solver.independence() >= SOUND && solver.loss >= SOUND * SOUND * solver.nullLoss };
  });
}

function solveRows(rows: Rows, settings: Settings, request: PathRequest): Solution[][] {
  const { lambdas, blends = [1], polish } = request;
  const plain = lambdas?.length === 1 && blends.every((blend) => blend === 1) && settings.penalty.curvature;
  const worthTrying = !polish || (plain && rows.x.values.length >= WORTH_SPARING);
  if (worthTrying && !request.fewTerms && !lambdas?.includes(0) && suitsMoments(rows, lambdas?.length ?? 100)) {
    const { paths, sound } = solveFrom(request.moments ?? rows, settings, request, true);
    if (!polish || sound) return paths;
  }
  return solveFrom(rows, settings, request).paths;
}

/** The one way into the solver, for input that has been checked. */
export function solvePaths(source: RowsOrMoments, settings: Settings, request: PathRequest): PathData[] {
  if (source instanceof Moments) {
    const { paths } = solveFrom(source, settings, request);
    return paths.map((solutions) => ({ family: "gaussian", features: source.columns - source.targets, solutions }));
  }
  const { family, labels, x } = source;
  const rows = withoutWeightless(source);
  const reduced =
    solveWideTikhonov(rows, settings, request, solvePaths) ?? solveWideRidge(rows, settings, request, solvePaths);
  if (reduced) return reduced;
  const paths = solveRows(rows, settings, request);
  return paths.map((solutions) => ({ family: family.spec ?? family, labels, features: x.columns, solutions }));
}
