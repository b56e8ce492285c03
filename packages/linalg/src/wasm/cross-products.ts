import type { Block } from "./block.js";
import type { Columns } from "./columns.js";
import { MAX_TASKS, run } from "./parallel.js";
import { type Workspace, withWorkspace } from "./workspace.js";

/** Rows per panel. Four columns of it fit the first-level cache, with room for the two that stream past them. */
export const PANEL_ROWS: number = 508;

export interface CrossProducts<Panel extends Columns = Block> {
  rows: number;
  columns: number;
  /** Only the products of the columns from here on, with all before them, are wanted. */
  from?: number;
  sign?: number;
  threads: number;
  /** Writes `panel.rows` rows, from row `first` on. It may add one row of its own, and then raises `panel.rows`. */
  load(panel: Panel, first: number): void;
}

/**
 * Adds sign·AᵀA to `out`, down to the diagonal, for a matrix A that is only ever held a panel at a time. The calling
 * thread loads the next panel while the workers start on this one.
 */
export function addCrossProducts<Panel extends Columns>(
  out: Block,
  Kind: new (space: Workspace, rows: number, columns: number) => Panel,
  { rows, columns, from = 0, sign = 1, threads, load }: CrossProducts<Panel>,
): void {
  withWorkspace(threads, (space) => {
    const height = Math.min(rows, PANEL_ROWS) + 2;
    const panels = [new Kind(space, height, columns), new Kind(space, height, rows > PANEL_ROWS ? columns : 0)];
    const single = Number(panels[0].single);
    const band = 4 * Math.ceil(Math.max(Math.min(32, (columns - from) / 16), columns / MAX_TASKS, 4) / 4);
    const fill = (first: number): void => {
      if (first >= rows) return;
      const panel = panels[(first / PANEL_ROWS) % 2];
      panel.rows = Math.min(PANEL_ROWS, rows - first);
      load(panel, first);
      panel.pad();
    };
    fill(0);
    for (let first = 0; first < rows; first += PANEL_ROWS) {
      const panel = panels[(first / PANEL_ROWS) % 2];
      const tasks: number[][] = [];
      for (let j = from; j < columns; j += band) {
        const count = Math.min(band, columns - j);
        const factors = [panel.addressOf(j), count, panel.address, j + count, panel.strideBytes, panel.rows];
        tasks.push([single, ...factors, sign, j, out.addressOf(j), out.strideBytes]);
      }
      const work = (panel.rows * (columns * columns - from * from)) / (6 + 6 * single);
      run({ kernel: "addProducts", tasks, threads, work, meanwhile: () => fill(first + PANEL_ROWS) });
    }
  });
}
