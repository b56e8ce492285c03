import { Moments, type MomentsData, selectRows } from "@shrinkfit/linalg";
import { createDesign, dot, sharesOf, times, withWorkspace, zero } from "@shrinkfit/linalg/internal";
import { outputCurvature } from "../families/family.js";
import { type Rows, selectResponse } from "../problem/rows.js";
import { addInto, type PartedRows, revived } from "./parts.js";

// A block of 50 features stays in the second-level cache while every probe passes over it.
const BLOCK_ROWS = 510;
// A wild step can make a curvature overflow. Its probe is rejected for its loss, but the pass must go on.
const MOST_CURVATURE = 1e50;

/** A point at which a pass sums the loss and its derivatives. */
export interface Probe {
  /** For each class, the coefficients β and then a, where η = a + (x − centres)·β + offset. */
  point: Float64Array;
  /** The part whose rows are left out. With −1 all are in, and each part is summed apart. */
  heldOut: number;
  hessian: boolean;
  /** Over which a kink in the loss is rounded, for the derivatives. The loss itself is exact. */
  smoothing?: number;
}

export interface ProbeRequest {
  centres: Float64Array;
  parts: number;
  probes: Probe[];
}

/** What a pass finds at one probe. It survives a structured clone. */
export interface ProbeSums {
  /** The weighted sums of the gradient and, last, of the loss and of the curvature: one array, or one for each part. */
  slopes: Float64Array[];
  /** The features' moments under the weights w·curvature, or w·pₐ·pᵦ for each pair of classes. */
  curvatures: MomentsData[];
}

/** The rows of a Hessian H over classes sum to 0, so it is the sum of −Hₐᵦ·(eₐ − eᵦ)(eₐ − eᵦ)ᵀ over these pairs. */
function classPairs(classes: number): [a: number, b?: number][] {
  if (classes === 1) return [[0]];
  return Array.from({ length: classes }, (_, a) =>
    Array.from({ length: a }, (_, b): [number, number] => [a, b]),
  ).flat();
}

export function emptyProbeSums({ centres, parts, probes }: ProbeRequest): ProbeSums[] {
  return probes.map(({ point, heldOut, hessian }) => ({
    slopes: Array.from({ length: heldOut < 0 ? parts : 1 }, () => new Float64Array(point.length + 2)),
    curvatures: hessian ? classPairs(point.length / (centres.length + 1)).map(() => new Moments(centres.length)) : [],
  }));
}

function addCurvatures(
  { curvatures }: ProbeSums,
  { x, family }: Rows,
  weights: Float64Array,
  curvature: Float64Array,
): void {
  const { rows } = x;
  const own = new Float64Array(rows);
  classPairs(family.classes).forEach(([a, b], pair) => {
    for (let i = 0; i < rows; i++) {
      const value =
        b === undefined
          ? curvature[i]
          : -outputCurvature(family, curvature[a * rows + i], curvature[b * rows + i], false);
      own[i] = weights[i] * Math.min(value, MOST_CURVATURE);
    }
    curvatures[pair] = revived(curvatures[pair]).add(x, { weights: own });
  });
}

function addBlock(sums: readonly ProbeSums[], { centres, probes }: ProbeRequest, block: Rows, part: number): void {
  const { x, family, offset } = block;
  const { rows, columns: features } = x;
  const width = features + 1;
  withWorkspace(1, (space) => {
    const weights = block.weights ? space.copy(block.weights) : space.scratch(rows).fill(1);
    const design = createDesign(space, x, { shares: sharesOf(space, rows, weights), ones: true, factor: () => 1 });
    // The design is centred on the block's own means.
    const gaps = design.shifts.map((shift, j) => shift - centres[j]);
    const terms = family.bind(space, block.y, weights);
    const ofClasses = (values: Float64Array): Float64Array[] =>
      Array.from({ length: family.classes }, (_, k) => values.subarray(k * rows, (k + 1) * rows));
    const [links, slopes] = [ofClasses(terms.link), ofClasses(terms.slope)];
    const [all, used, scales] = [space.counting(width), space.integers(width), space.scratch(width)];
    const [weighted, gradient] = [space.scratch(rows), space.scratch(width)];

    probes.forEach(({ point, heldOut, hessian, smoothing = 0 }, at) => {
      if (heldOut === part) return;
      if (offset) terms.link.set(offset);
      else zero(terms.link, terms.link.length);
      for (let k = 0; k < links.length; k++) {
        let count = 0;
        let constant = point[k * width + features];
        for (let j = 0; j < features; j++) {
          const coefficient = point[k * width + j];
          if (coefficient === 0) continue;
          constant += coefficient * gaps[j];
          used[count] = j;
          scales[count++] = coefficient;
        }
        used[count] = features;
        scales[count] = constant;
        design.combine(used, count + 1, scales, links[k]);
      }
      terms.smoothing?.setWidth(smoothing);
      terms.evaluate();

      const out = sums[at].slopes[heldOut < 0 ? part : 0];
      out[point.length] += terms.smoothing?.exact().loss ?? dot(terms.loss, weights, rows);
      out[point.length + 1] += dot(terms.curvature, weights, rows);
      for (let k = 0; k < slopes.length; k++) {
        times(weighted, 1, slopes[k], weights, rows);
        design.dots(all, width, weighted, gradient);
        for (let j = 0; j < features; j++) out[k * width + j] += gradient[j] + gaps[j] * gradient[features];
        out[k * width + features] += gradient[features];
      }
      if (hessian) addCurvatures(sums[at], block, weights, terms.curvature);
    });
  });
}

export function addToProbes(sums: readonly ProbeSums[], request: ProbeRequest, chunk: PartedRows): void {
  chunk.parts.forEach((list, part) => {
    const height = Math.ceil(list.length / Math.ceil(list.length / BLOCK_ROWS));
    for (let first = 0; first < list.length; first += height) {
      const rows = list.subarray(first, first + height);
      addBlock(sums, request, { ...selectResponse(chunk, rows), x: selectRows(chunk.x, rows) }, part);
    }
  });
}

/** Takes the rows of `more` into `sums`, and returns those. */
export function mergeProbeSums(sums: ProbeSums[], more: readonly ProbeSums[]): ProbeSums[] {
  sums.forEach((own, at) => {
    for (const [part, slopes] of own.slopes.entries()) addInto(slopes, more[at].slopes[part]);
    own.curvatures = own.curvatures.map((moments, pair) => revived(moments).merge(more[at].curvatures[pair]));
  });
  return sums;
}

/** The lower triangle of the mean loss's Hessian, on the coordinates of a probe's point. */
export function hessianOf(
  { curvatures }: ProbeSums,
  centres: Float64Array,
  classes: number,
  total: number,
): Float64Array {
  const features = centres.length;
  const width = features + 1;
  const size = classes * width;
  const hessian = new Float64Array(size * size);
  classPairs(classes).forEach(([a, b], pair) => {
    const { means, products, weight } = curvatures[pair];
    const gaps = Float64Array.from({ length: width }, (_, j) => (j < features ? means[j] - centres[j] : 1));
    const addTo = (row: number, column: number, sign: number): void => {
      for (let i = 0; i < width; i++) {
        for (let j = 0; j < (row === column ? i + 1 : width); j++) {
          const spread = i < features && j < features ? products[Math.max(i, j) * features + Math.min(i, j)] : 0;
          hessian[(row * width + i) * size + column * width + j] +=
            (sign * (spread + weight * gaps[i] * gaps[j])) / total;
        }
      }
    };
    addTo(a, a, 1);
    if (b === undefined) return;
    addTo(b, b, 1);
    addTo(a, b, -1);
  });
  return hessian;
}
