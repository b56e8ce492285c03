import { column, type DenseMatrix, denseMatrix, gram, type Matrix } from "@shrinkfit/linalg";
import { outputCurvature } from "@shrinkfit/solvers/internal";
import { rowTerms, type Studied } from "./study.js";

const CHUNK_NUMBERS = 2 ** 21;

/** Column j from row `first` on. That of a sparse matrix is written into `spare`, as far as that reaches. */
function stretchOf(x: Matrix, j: number, first: number, spare: Float64Array): Float64Array {
  if (x.kind === "dense") return x.values.subarray(j * x.rows + first);
  if (x.kind === "binned") return column(x, j).subarray(first);
  spare.fill(0);
  for (let k = x.columnStarts[j]; k < x.columnStarts[j + 1] && x.rowIndices[k] < first + spare.length; k++)
    if (x.rowIndices[k] >= first) spare[x.rowIndices[k] - first] = x.values[k];
  return spare;
}

/** Writes `count` values, shifted and scaled, once for each class, times `roots`. */
function writeColumn(
  source: Float64Array,
  shift: number,
  factor: number,
  roots: Float64Array,
  out: Float64Array,
  count: number,
): void {
  for (let at = 0; at < roots.length; at += count)
    for (let i = 0; i < count; i++) out[at + i] = (source[i] - shift) * factor * roots[at + i];
}

/**
 * The loss's second derivatives on some coordinates, as AᵀA. A has a row for each row and class: the row's features
 * times a root of its curvature. Over several classes, that root is the row's Hessian with row c divided by √curvature_c.
 */
export class LossHessian {
  /** The number of rows of A. */
  readonly height: number;
  readonly #studied: Studied;
  readonly #curvature: Float64Array | undefined;

  constructor(
    studied: Studied,
    readonly coordinates: readonly number[],
  ) {
    const { rows, classes } = studied.problem;
    this.height = rows.x.rows * classes;
    this.#studied = studied;
    this.#curvature = rows.family.quadratic ? undefined : rowTerms(studied).curvature;
  }

  /** What the features of class k are multiplied by, in A's rows for `count` rows from `first` on. */
  #roots(k: number, first: number, count: number): Float64Array {
    const { rows, shares, classes } = this.#studied.problem;
    const curvature = this.#curvature;
    const roots = new Float64Array(count * classes);
    for (let c = 0; c < classes; c++) {
      for (let i = first; i < first + count; i++) {
        if (shares[i] === 0) continue;
        const own = curvature?.[c * shares.length + i] ?? 1;
        const entry = outputCurvature(rows.family, own, curvature?.[k * shares.length + i] ?? 1, c === k);
        if (own > 0) roots[c * count + i - first] = (Math.sqrt(shares[i]) * entry) / Math.sqrt(own);
      }
    }
    return roots;
  }

  /** A's rows, for at most `numbers` entries at a time. Each has the rows from `first` on, class by class, and overwrites the last. */
  *chunks(numbers: number = CHUNK_NUMBERS): Generator<{ first: number; root: DenseMatrix }> {
    const { rows, classes, width, features, shifts, factors } = this.#studied.problem;
    const { coordinates } = this;
    const { x } = rows;
    const step = Math.min(x.rows, Math.ceil(numbers / (coordinates.length * classes)));
    const room = new Float64Array(step * classes * coordinates.length);
    const spare = new Float64Array(step);
    for (let first = 0; first < x.rows; first += step) {
      const count = Math.min(step, x.rows - first);
      const roots = Array.from({ length: classes }, (_, k) => this.#roots(k, first, count));
      const values = room.subarray(0, count * classes * coordinates.length);
      for (let a = 0; a < coordinates.length; a++) {
        const j = coordinates[a] % width;
        const root = roots[Math.floor(coordinates[a] / width)];
        if (j === features) values.set(root, a * root.length);
        else
          writeColumn(
            stretchOf(x, j, first, spare),
            shifts[j],
            factors[j],
            root,
            values.subarray(a * root.length),
            count,
          );
      }
      yield { first, root: denseMatrix({ rows: count * classes, columns: coordinates.length, values }) };
    }
  }

  /** All of A. */
  root(): DenseMatrix {
    const [{ root }] = this.chunks(Infinity);
    return root;
  }

  /** AᵀA */
  matrix(): Float64Array {
    const sums = new Float64Array(this.coordinates.length ** 2);
    for (const { root } of this.chunks()) {
      const { values } = gram(root, { threads: this.#studied.problem.settings.threads });
      for (let at = 0; at < sums.length; at++) sums[at] += values[at];
    }
    return sums;
  }

  /** The diagonal of AᵀA, if every row had the mean curvature. */
  roughDiagonal(): number[] {
    const { classes, width, features, sds, factors, shares } = this.#studied.problem;
    const curvatures = Array.from({ length: classes }, (_, k) =>
      this.#roots(k, 0, shares.length).reduce((sum, root) => sum + root * root, 0),
    );
    return this.coordinates.map((at) => {
      const j = at % width;
      return curvatures[Math.floor(at / width)] * ((j < features && (sds[j] * factors[j]) ** 2) || 1);
    });
  }
}
