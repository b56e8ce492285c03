import { selectRows } from "@shrinkfit/linalg";
import { range } from "@shrinkfit/linalg/internal";
import { groupLasso, l0, mcp, type Penalty } from "@shrinkfit/regularizers";
import { fit, fitPath, predictLink } from "@shrinkfit/solvers";
import type { Case } from "../types.js";
import { LOGIT, LOGIT_SPARSE, LOGIT_WIDE, on, SPARSE, SQUARE, TALL, WIDE } from "./paths.js";

/** A path on its automatic grid, under a penalty that glmnet lacks. */
function pathWith(penalty: (columns: number) => Penalty): Case["task"] {
  return ({ x, y }, options) =>
    () =>
      fitPath(x, y, { ...options, penalty: penalty(x.columns) });
}

const inFives = (columns: number): Penalty => groupLasso({ groups: range(columns).map((j) => j / 5) });

/** Uses that the fifteen leave out. */
export const BEYOND: Case[] = [
  { name: "one-fit-tall", data: TALL, single: true },
  { name: "one-fit-square", data: SQUARE, single: true },
  { name: "one-fit-wide", data: WIDE, single: true },
  { name: "one-fit-logit", data: LOGIT, single: true },
  { name: "one-fit-logit-wide", data: LOGIT_WIDE, single: true },
  { name: "one-fit-sparse", data: SPARSE, single: true },
  { name: "rows-tall", data: TALL, input: "rows" },
  { name: "rows-wide", data: WIDE, input: "rows" },
  { name: "ml-matrix-tall", data: TALL, input: "ml-matrix" },
  { name: "weights-tall", data: TALL, weighted: true },
  { name: "weights-wide", data: WIDE, weighted: true },
  { name: "weights-logit", data: LOGIT, weighted: true },
  { name: "bounds-square", data: SQUARE, lower: 0 },
  { name: "bounds-wide", data: WIDE, lower: 0 },
  on({ name: "ridge-wide", n: 200, p: 20_000, design: "ar", rho: 0.5 }, { l1Ratio: 0 }),
  { name: "ridge-logit-wide", data: LOGIT_WIDE, l1Ratio: 0 },
  { name: "ridge-logit-sparse", data: LOGIT_SPARSE, l1Ratio: 0 },
  { name: "group-square", data: SQUARE, task: pathWith(inFives) },
  { name: "group-wide", data: WIDE, task: pathWith(inFives) },
  { name: "mcp-square", data: SQUARE, task: pathWith(() => mcp()) },
  { name: "mcp-wide", data: WIDE, task: pathWith(() => mcp()) },
  { name: "l0-wide", data: WIDE, task: pathWith(() => l0()) },
  on({ name: "correlated-tall", n: 5_000, p: 200, design: "equi", rho: 0.95 }),
  on({ name: "correlated-wide", n: 200, p: 5_000, design: "equi", rho: 0.95 }),
  on({ name: "duplicates", n: 5_000, p: 400, design: "twins", rho: 0.5 }),
  on({ name: "rare-class", n: 20_000, p: 200, design: "ar", rho: 0.5, family: "binomial", logOdds: -9 }),
  on({ name: "rows-equal-columns", n: 1_000, p: 1_000, design: "ar", rho: 0.5 }),
  on({ name: "sparse-tall", n: 100_000, p: 2_000, design: "text", perRow: 30 }),
  on({ ...TALL, name: "tall-tenth", n: TALL.n / 10 }),
  on({ ...WIDE, name: "wide-tenth", p: WIDE.p / 10 }),
  on(
    { name: "predict", n: 1_000_000, p: 20, design: "ar", rho: 0.5 },
    {
      task({ x, y }) {
        const model = fit(selectRows(x, range(1000)), y.subarray(0, 1000), { lambda: 1e-3 });
        return () => predictLink(model, x);
      },
      peer: {
        name: "glmnet",
        code: "{ model <- glmnet(x[1:1000, ], y[1:1000], lambda = 1e-3); function() predict(model, x) }",
      },
    },
  ),
];
