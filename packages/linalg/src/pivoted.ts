import { stored } from "./convert.js";
import { orthogonalize } from "./least-squares.js";
import { type DenseMatrix, denseMatrix, type Matrix } from "./matrix.js";
import { Block } from "./wasm/block.js";
import { loadColumn } from "./wasm/load.js";
import { withWorkspace } from "./wasm/workspace.js";

export interface PivotOptions {
  /** Only this many leading columns may be taken; the rest are targets. Default: all. */
  candidates?: number;
  /** A column is dependent when the taken ones leave less than this share of its length. */
  dependent: number;
}

export interface PivotedFactor {
  /** Independent columns that span the candidates, in the order taken. Their number is the rank. */
  taken: number[];
  /** Column k is row k of R, in the matrix's own order of columns. */
  rowsOfR: DenseMatrix;
  /** The k-th taken column holds column k of Q. Every other one holds what the taken ones leave of it. */
  remainder: DenseMatrix;
}

function leadingColumns(block: Block, columns: number): DenseMatrix {
  const values = new Float64Array(block.rows * columns);
  for (let j = 0; j < columns; j++) values.set(block.column(j), j * block.rows);
  return denseMatrix({ rows: block.rows, columns, values });
}

/** A = Q·R, always taking the column least explained so far, which reveals the rank. */
export function pivotedFactor(input: Matrix, { candidates = input.columns, dependent }: PivotOptions): PivotedFactor {
  const a = stored(input);
  const { rows, columns } = a;
  return withWorkspace(1, (space) => {
    const block = new Block(space, rows, columns);
    for (let j = 0; j < columns; j++) loadColumn(block, j, a, j, 0);
    const { taken, rowsOfR } = orthogonalize(space, block, candidates, dependent);
    return {
      taken,
      rowsOfR: leadingColumns(rowsOfR, taken.length),
      remainder: leadingColumns(block, columns),
    };
  });
}
