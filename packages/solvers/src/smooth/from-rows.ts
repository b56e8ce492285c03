import {
  type ColumnMoments,
  columnMoments,
  createDesign,
  denseMatrix,
  Moments,
  momentsCost,
  sharesOf,
  type Workspace,
} from "@shrinkfit/linalg/internal";
import type { Response, Rows } from "../problem/rows.js";
import { columnFactor, type Scaling, targetScaling } from "../problem/scaling.js";
import type { Settings } from "../problem/settings.js";
import { GramSmooth } from "./gram-smooth.js";
import { RowSmooth } from "./row-smooth.js";

/** y − offset, for a family whose η is in the units of y. */
export function targetLessOffset({ y, offset }: Response): Float64Array {
  return offset ? y.map((value, i) => value - offset[i]) : y;
}

function describe(values: Float64Array, rows: number, weights: Float64Array | undefined): ColumnMoments {
  return columnMoments(denseMatrix({ rows, columns: values.length / rows, values }), weights);
}

/** The target with its moments. For a family whose η is in its units, the offset is taken off first. */
export function describeTarget(
  rows: Rows,
  intercept: boolean,
): ColumnMoments & Pick<Scaling, "bases" | "targetScale" | "coupled"> & { target: Float64Array } {
  const { identityLink, classes, link } = rows.family;
  const target = identityLink ? targetLessOffset(rows) : rows.y;
  const moments = describe(target.subarray(0, rows.x.rows * (identityLink ? classes : 1)), rows.x.rows, rows.weights);
  const { bases, targetScale } = targetScaling(moments, identityLink && intercept);
  const perClass = Array.from({ length: classes }, (_, k) => bases[k] ?? 0);
  return { ...moments, target, bases: perClass, targetScale, coupled: link === "softmax" };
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
  const {
    target,
    means: [mean],
    sds: [sd],
    bases,
    targetScale,
    coupled,
  } = describeTarget(rows, intercept);
  const design = createDesign(space, x, {
    shares,
    // Single precision has a narrow range too.
    single: single && sd > 1e-10 && Math.hypot(mean, sd) < 1e10,
    ones: intercept,
    factor: (mean, sd) => columnFactor(mean, sd, intercept, standardize),
  });
  const offset = identityLink ? undefined : rows.offset;
  const start =
    family.start(mean - bases[0]) - (offset && classes === 1 ? describe(offset, x.rows, weights).means[0] : 0);
  const { means, shifts, factors, columns: width } = design;
  const scaling = {
    features: x.columns,
    classes,
    coupled,
    width,
    means,
    shifts,
    factors,
    bases,
    targetScale,
    levelFree: !family.traits.intercept,
  };
  const y = bases.some(Boolean) ? target.map((value, at) => value - bases[Math.floor(at / x.rows)]) : target;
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
  const { x, weights, family } = rows;
  return new Moments(x.columns + family.classes).add(x, { last: targetLessOffset(rows), weights, threads, single });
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
