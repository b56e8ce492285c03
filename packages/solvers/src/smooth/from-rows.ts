import {
  columnMoments,
  createDesign,
  denseMatrix,
  Moments,
  momentsCost,
  sharesOf,
  type Workspace,
} from "@shrinkfit/linalg";
import type { Response, Rows } from "../problem/rows.js";
import { columnFactor } from "../problem/scaling.js";
import type { Settings } from "../problem/settings.js";
import { GramSmooth } from "./gram-smooth.js";
import { RowSmooth } from "./row-smooth.js";

/** y − offset, for a family whose η is in the units of y. */
export function targetLessOffset({ y, offset }: Response): Float64Array {
  return offset ? y.map((value, i) => value - offset[i]) : y;
}

function describe(values: Float64Array, weights: Float64Array | undefined): { mean: number; sd: number } {
  const { means, sds } = columnMoments(denseMatrix({ rows: values.length, columns: 1, values }), weights);
  return { mean: means[0], sd: sds[0] };
}

/** The mean and spread of the target. For a family whose η is in its units, the offset is taken off first. */
export function describeTarget(
  rows: Rows,
  intercept: boolean,
): { target: Float64Array; mean: number; sd: number; base: number; targetScale: number } {
  const { identityLink } = rows.family;
  const target = identityLink ? targetLessOffset(rows) : rows.y;
  const { mean, sd } = describe(target.subarray(0, rows.x.rows), rows.weights);
  // Taking the mean out of such a target keeps the digits of its residuals.
  const base = identityLink && intercept ? mean : 0;
  return { target, mean, sd, base, targetScale: Math.hypot(sd, mean - base) };
}

export function rowSmooth(
  space: Workspace,
  rows: Rows,
  { intercept, standardize }: Settings,
  single: boolean,
): RowSmooth {
  const { x, family, weights } = rows;
  const shares = sharesOf(space, x.rows, weights);
  const { identityLink, classes } = family;
  const { target, mean, sd, base, targetScale } = describeTarget(rows, intercept);
  const design = createDesign(space, x, {
    shares,
    // Single precision has a narrow range too.
    single: single && sd > 1e-10 && Math.hypot(mean, sd) < 1e10,
    ones: intercept,
    factor: (mean, sd) => columnFactor(mean, sd, intercept, standardize),
  });
  const offset = identityLink ? undefined : rows.offset;
  const start = family.start(mean - base) - (offset && classes === 1 ? describe(offset, weights).mean : 0);
  const { means, shifts, factors, columns: width } = design;
  const scaling = { features: x.columns, classes, width, means, shifts, factors, base, targetScale };
  const y = base === 0 ? target : target.map((value) => value - base);
  return new RowSmooth(space, {
    design,
    family,
    scaling,
    shares,
    y,
    offset,
    start: Number.isFinite(start) ? start : 0,
  });
}

/** Whether a gaussian problem is better solved from its Gram matrix, which costs about what p/12 passes over it do. */
export function suitsMoments({ x, family }: Rows, solves: number): boolean {
  if (!family.quadratic || x.columns > x.rows || x.kind === "binned") return false;
  if (x.kind === "dense") return x.columns <= Math.min(4000, 30 * (solves + 10));
  // A sparse pass is slower for each entry, but a written-out Hessian is dear on a large support.
  return x.columns <= 4000 && momentsCost(x).cost + x.columns ** 3 / 6 <= 30 * x.values.length * (solves + 10);
}

/** The moments of the features and, last, of y − offset. */
export function momentsOf(rows: Rows, threads: number, single = false): Moments {
  const { x, weights } = rows;
  return new Moments(x.columns + 1).add(x, { last: targetLessOffset(rows), weights, threads, single });
}

/** The gaussian loss from the rows' moments, which may start in single precision. */
export function gramSmooth(space: Workspace, rows: Rows, settings: Settings, single: boolean): GramSmooth {
  const rough = single ? momentsOf(rows, settings.threads, true) : undefined;
  if (!rough || rough.spoiled) return new GramSmooth(space, momentsOf(rows, settings.threads), settings);
  return new GramSmooth(space, rough, settings, refinement(space.borrow(rows), settings.threads));
}

// A closure made here holds nothing but what was borrowed.
function refinement(rows: () => Rows, threads: number): () => Moments {
  return () => momentsOf(rows(), threads);
}
