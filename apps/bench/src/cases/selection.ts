import { elasticNet, ridge, secondDifferences, tikhonov } from "@shrinkfit/regularizers";
import { type AnyFit, bestSubsets, type FitOptions, fit, fitPath } from "@shrinkfit/solvers";
import {
  backwardSelection,
  type Candidate,
  crossValidate,
  forwardSelection,
  holdOut,
  nestedCrossValidate,
  repeatedKFold,
  search,
  stabilitySelection,
  timeOrdered,
} from "@shrinkfit/validation";
import {
  chooseByCriterion,
  conditioning,
  explainFeatures,
  influentialRows,
  pathSummary,
  ridgeLeaveOneOut,
} from "@shrinkfit/validation/diagnostics";
import type { Case, Data } from "../types.js";
import { LOGIT, on, TALL, WIDE } from "./paths.js";

type Task = NonNullable<Case["task"]>;

const MIXED = elasticNet({ l1Ratio: 0.5 });

function whole(work: (x: Data["x"], y: Data["y"], options: FitOptions) => unknown): Task {
  return ({ x, y }, options) =>
    () =>
      work(x, y, options);
}

/** A look at a lasso fit halfway down its path. */
function afterFit(look: (x: Data["x"], y: Data["y"], model: AnyFit, options: FitOptions) => unknown): Task {
  return ({ x, y }, options) => {
    const model = fit(x, y, { ...options, lambda: fitPath(x, y, options).lambdas[50] });
    return () => look(x, y, model, options);
  };
}

function threeMixes(x: Data["x"]): Candidate[] {
  return [1, 0.5, 0.2].map((l1Ratio) => ({ x, penalty: elasticNet({ l1Ratio }) }));
}

const GAUSSIAN_TASKS: Record<string, Task> = {
  "hold-out": whole((x, y, options) => crossValidate(x, y, { ...options, folds: holdOut() })),
  repeated: whole((x, y, options) => crossValidate(x, y, { ...options, folds: repeatedKFold({ repeats: 3 }) })),
  "time-ordered": whole((x, y, options) => crossValidate(x, y, { ...options, folds: timeOrdered() })),
  loo: whole(ridgeLeaveOneOut),
  "loo-tikhonov": whole((x, y, options) =>
    ridgeLeaveOneOut(x, y, { ...options, penalty: tikhonov({ matrix: secondDifferences(x.columns) }) }),
  ),
  gcv: whole((x, y, options) => chooseByCriterion(x, y, { ...options, criterion: "gcv", penalty: ridge() })),
};

const TASKS: Record<string, Task> = {
  bic: whole((x, y, options) => chooseByCriterion(x, y, { ...options, criterion: "bic" })),
  search: whole((x, y, options) => search(threeMixes(x), y, options)),
  nested: whole((x, y, options) => nestedCrossValidate([{ x }], y, options)),
  forward: whole(forwardSelection),
  stability: whole(stabilitySelection),
  summary({ x, y }, shared) {
    const options = { ...shared, penalty: MIXED };
    const path = fitPath(x, y, options);
    return () => pathSummary(x, y, path, options);
  },
  conditioning: afterFit(conditioning),
  influence: afterFit(influentialRows),
  explain: afterFit(explainFeatures),
};

function onEach(tasks: Record<string, Task>, shapes: Case["data"][]): Case[] {
  return Object.entries(tasks).flatMap(([name, task]) =>
    shapes.map((data) => ({ name: `${name}-${data.name}`, data, task })),
  );
}

/** Validation, selection and diagnostics. */
export const SELECTION: Case[] = [
  ...onEach(GAUSSIAN_TASKS, [TALL, WIDE]),
  { name: "loo-weights-tall", data: TALL, weighted: true, task: GAUSSIAN_TASKS.loo },
  ...onEach(TASKS, [TALL, WIDE, LOGIT]),
  ...onEach({ backward: whole(backwardSelection) }, [TALL, LOGIT]),
];

/** The best subset of every size, proven optimal. The residual sums of squares are compared. */
export const SUBSETS: Case[] = [40, 50].map((p) =>
  on(
    { name: `subsets-${p}`, n: 500, p, design: "unit", rho: 0.5 },
    {
      task: whole((x, y) =>
        bestSubsets(x, y).map(({ size, loss, optimal }) => {
          if (!optimal) throw new Error(`size ${size} is not proven optimal`);
          return 2 * x.rows * loss;
        }),
      ),
      peer: {
        name: "leaps",
        code: "function() summary(leaps::regsubsets(x, y, nvmax = ncol(x), really.big = TRUE))$rss",
      },
      compared: true,
    },
  ),
);
