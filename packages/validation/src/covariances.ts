import { column, type Matrix, type Moments } from "@shrinkfit/linalg";
import { createDesign, sharesOf, type Workspace } from "@shrinkfit/linalg/internal";

/** Weighted mean products of columns, with divisor Σw: about their means if `centred`, and otherwise about 0. */
export interface Covariances {
  means: Float64Array;
  variances: Float64Array;
  /** Those of column j with every column. */
  of(j: number): Float64Array;
}

export function momentCovariances(moments: Moments, centred: boolean): Covariances {
  const { means } = moments;
  const between = (a: number, b: number): number => moments.covariance(a, b) + (centred ? 0 : means[a] * means[b]);
  return { means, variances: means.map((_, j) => between(j, j)), of: (j) => means.map((_, a) => between(a, j)) };
}

export interface RowCovariances extends Covariances {
  /** Those of any values, one per row, with every column. */
  along(values: Float64Array): Float64Array;
}

/** Each request is one pass over x, so no columns × columns matrix is held. It lasts as long as the workspace. */
export function rowCovariances(
  space: Workspace,
  { x, weights }: { x: Matrix; weights?: Float64Array },
  centred: boolean,
): RowCovariances {
  const shares = sharesOf(space, x.rows, weights);
  const design = createDesign(space, x, { shares, ones: centred, factor: () => 1 });
  const { means, sds } = design;
  const [all, weighted, products] = [space.counting(x.columns), space.scratch(x.rows), space.scratch(x.columns)];
  const along = (values: Float64Array): Float64Array => {
    let mean = 0;
    if (centred) for (let i = 0; i < x.rows; i++) mean += shares[i] * values[i];
    for (let i = 0; i < x.rows; i++) weighted[i] = shares[i] * (values[i] - mean);
    design.dots(all, x.columns, weighted, products);
    return products.slice();
  };
  const variances = sds.map((sd, j) => sd * sd + (centred ? 0 : means[j] ** 2));
  return { means, variances, along, of: (j) => along(column(x, j)) };
}
