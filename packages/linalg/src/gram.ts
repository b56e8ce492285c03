import { stored } from "./convert.js";
import { type DenseMatrix, denseMatrix, type Matrix } from "./matrix.js";
import { Moments } from "./moments.js";
import { transposeSparse } from "./select.js";
import { Block } from "./wasm/block.js";
import { addCrossProducts, type CrossProducts } from "./wasm/cross-products.js";
import { kernels } from "./wasm/kernels.js";
import { loadColumn, unload } from "./wasm/load.js";
import { withWorkspace } from "./wasm/workspace.js";

export interface GramOptions {
  weights?: Float64Array;
  /** Subtracts each column's weighted mean first. */
  centre?: boolean;
  threads?: number;
}

function symmetricProducts(products: CrossProducts): DenseMatrix {
  const { columns, threads } = products;
  return withWorkspace(threads, (space) => {
    const sums = new Block(space, columns, columns);
    sums.clear(0, columns);
    addCrossProducts(sums, Block, products);
    sums.mirror(0, columns);
    return denseMatrix({ rows: columns, columns, values: unload(sums, columns) });
  });
}

/** Σ wᵢ·xᵢ·xᵢᵀ over the rows xᵢ. */
export function gram(input: Matrix, { weights, centre = false, threads = Infinity }: GramOptions = {}): DenseMatrix {
  const x = stored(input);
  const { rows, columns } = x;
  if (centre) {
    const values = new Moments(columns).add(x, { weights, threads }).products;
    for (let a = 0; a < columns; a++) for (let b = 0; b < a; b++) values[b * columns + a] = values[a * columns + b];
    return denseMatrix({ rows: columns, columns, values });
  }
  return withWorkspace(threads, (space) => {
    const roots = weights && space.copy(weights.map(Math.sqrt));
    const load = (panel: Block, first: number): void => {
      for (let j = 0; j < columns; j++) {
        loadColumn(panel, j, x, j, first);
        if (roots)
          kernels.rescale(panel.addressOf(j), panel.addressOf(j), panel.rows, 0, 1, roots.byteOffset + 8 * first);
      }
    };
    return symmetricProducts({ rows, columns, threads, load });
  });
}

/** Column j stands for (xⱼ − shifts[j])·scales[j]. */
export interface Standardization {
  shifts: Float64Array;
  scales: Float64Array;
}

/** X·Xᵀ. The columns of a dense X may be standardized first. */
export function rowGram(x: Matrix, options?: Pick<GramOptions, "threads">): DenseMatrix;
export function rowGram(x: DenseMatrix, options: Pick<GramOptions, "threads"> & Standardization): DenseMatrix;
export function rowGram(
  x: Matrix,
  { threads = Infinity, shifts, scales }: Pick<GramOptions, "threads"> & Partial<Standardization> = {},
): DenseMatrix {
  if (x.kind === "sparse") return gram(transposeSparse(x), { threads });
  const { rows, values: source } = stored(x);
  const load = ({ values, stride, rows: count }: Block, first: number): void => {
    for (let j = 0; j < count; j++) {
      const shift = shifts ? shifts[first + j] : 0;
      const scale = scales ? scales[first + j] : 1;
      for (let i = 0, k = (first + j) * rows; i < rows; i++, k++) values[i * stride + j] = (source[k] - shift) * scale;
    }
  };
  return symmetricProducts({ rows: x.columns, columns: rows, threads, load });
}
