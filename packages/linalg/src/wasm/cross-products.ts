import { Block } from "./block.js";
import { MAX_TASKS, run } from "./parallel.js";
import { withWorkspace } from "./workspace.js";

/** Rows per panel. Four columns of it fit the first-level cache, with room for the two that stream past them. */
export const PANEL_ROWS: number = 510;

export interface CrossProducts {
  rows: number;
  columns: number;
  /** Only the products of the columns from here on, with all before them, are wanted. */
  from?: number;
  sign?: number;
  threads: number;
  /** Writes `panel.rows` rows, from row `first` on. It may add one row of its own, and then raises `panel.rows`. */
  load(panel: Block, first: number): void;
}

/**
 * Adds sign·AᵀA to `out`, down to the diagonal, for a matrix A that is only ever held a panel at a time. The calling
 * thread loads the next panel while the workers start on this one.
 */
export function addCrossProducts(
  out: Block,
  { rows, columns, from = 0, sign = 1, threads, load }: CrossProducts,
): void {
  withWorkspace(threads, (space) => {
    const height = Math.min(rows, PANEL_ROWS) + 2;
    const panels = [new Block(space, height, columns), new Block(space, height, rows > PANEL_ROWS ? columns : 0)];
    const band = 4 * Math.ceil(Math.max(Math.min(32, (columns - from) / 16), columns / MAX_TASKS, 4) / 4);
    const fill = (first: number): void => {
      if (first >= rows) return;
      const panel = panels[(first / PANEL_ROWS) % 2];
      panel.rows = Math.min(PANEL_ROWS, rows - first);
      load(panel, first);
      if (panel.rows % 2 === 0) return;
      for (let j = 0; j < columns; j++) panel.values[j * panel.stride + panel.rows] = 0;
      panel.rows++;
    };
    fill(0);
    for (let first = 0; first < rows; first += PANEL_ROWS) {
      const panel = panels[(first / PANEL_ROWS) % 2];
      const tasks: number[][] = [];
      for (let j = from; j < columns; j += band) {
        const count = Math.min(band, columns - j);
        tasks.push([
          panel.addressOf(j),
          count,
          panel.address,
          j + count,
          8 * panel.stride,
          panel.rows,
          sign,
          j,
          out.addressOf(j),
          8 * out.stride,
        ]);
      }
      const work = (panel.rows * (columns * columns - from * from)) / 6;
      run({ kernel: "addProducts", tasks, threads, work, meanwhile: () => fill(first + PANEL_ROWS) });
    }
  });
}
