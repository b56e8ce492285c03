import { emptyProfile, TableBuilder } from "./builder.js";
import { DATE_ORDER, DECIMAL, describe } from "./cells/conventions.js";
import type { Context } from "./formats/batch.js";
import { openInput } from "./formats/open.js";
import { checkColumns, checkSize, LIMITS } from "./limits.js";
import { isAmong } from "./names.js";
import type { ChunkOptions, Input, ReadOptions } from "./options.js";
import type { Profile } from "./profile.js";
import type { Chunk, Column, Table } from "./table.js";

const CHUNK_CELLS = 500_000;

/** Whether a column is only the trace of a separator at the end of each row. */
function isTrace(column: Column | undefined): boolean {
  return column?.type === "number" && column.name.startsWith("Unnamed: ") && column.values.every(Number.isNaN);
}

/** Refuses a column whose later cells show that an earlier chunk, which is gone, was read the wrong way. */
function checkSteady(column: Column, j: number, earlier: { readings: Column[]; profile: Profile }): Column {
  const old = earlier.readings[j];
  if (column.type === "unreadable" || !old || old.type === "unreadable") return column;
  for (const { wayOf, unclear, option, words } of [DECIMAL, DATE_ORDER]) {
    const [was, is] = [wayOf(old.reading), wayOf(column.reading)];
    const doubt = unclear.map((clue) => earlier.profile.columns[j].seen[clue]).find(Boolean);
    if (!was || !is || was === is || !doubt) continue;
    const problem = `${describe(column.name, doubt)} was read with ${words[was]}, but later rows have ${words[is]}. Give \`${option}: ${is}\``;
    return { type: "unreadable", name: column.name, problem };
  }
  return column;
}

async function* read(input: Input, given: ChunkOptions, chunkCells: number): AsyncGenerator<Chunk> {
  const { format, context, open, close } = await openInput(input, given);
  const { options, source } = context;
  try {
    if (given.piece?.index && format !== "parquet") return;
    if (format === "libsvm") yield* (await import("./formats/libsvm.js")).readLibsvm(context, chunkCells);
    else {
      let builder = new TableBuilder(options);
      const isNeeded = given.only && isAmong(given.only);
      let earlier: Parameters<typeof checkSteady>[2] | undefined;
      const finish = (last: boolean): Chunk => {
        const totals = last && !options.keepTotals && (format === "csv" || format === "xlsx");
        const before = earlier?.profile ?? emptyProfile(context.semicolons);
        const { table, profile } = builder.finish({ notes: context.notes, before, totals });
        const columns = table.columns.map((column, j) => (earlier ? checkSteady(column, j, earlier) : column));
        earlier = { readings: columns, profile };
        builder = new TableBuilder(options, isNeeded);
        return { ...table, columns, format, profile };
      };
      for await (const batch of await open()) {
        if (batch.rowNumbers.length === 0) continue;
        if (builder.cells >= chunkCells) yield finish(false);
        builder.add(batch, expectRows(builder.rows + batch.rowNumbers.length, batch.names.length, chunkCells, context));
      }
      if (builder.cells > 0) yield finish(true);
      else if (!given.piece) throw new Error(`${source} has no rows of data`);
    }
  } finally {
    await close();
  }
}

/** The rows that the table being built is likely to reach. It refuses a table that will not fit. */
function expectRows(rows: number, columns: number, chunkCells: number, { share, options, source }: Context): number {
  checkColumns(columns, source);
  if (Number.isFinite(chunkCells)) return Math.ceil((1.2 * chunkCells) / columns);
  checkSize({ rows, cells: rows * columns }, share, options.maxCells ?? LIMITS.cells, source);
  return share > 0 && share < 1 ? Math.ceil((1.1 * rows) / share) : 0;
}

/** Reads a whole table. The format, encoding, separator, header and column types are found from the content. */
export async function readTable(input: Input, options: ReadOptions = {}): Promise<Table> {
  for await (const { profile: _, ...table } of read(input, options, Number.POSITIVE_INFINITY)) {
    const columns = [...table.columns];
    while (columns.length > 1 && isTrace(columns.at(-1))) columns.pop();
    return { ...table, columns };
  }
  throw new Error("the table has no rows of data");
}

/**
 * Reads a table piece by piece, in memory that does not grow with its rows (JSON, xlsx and Feather are parsed whole).
 * Each chunk is read in the light of the rows so far, so give `readings` to have every chunk read alike: a model's, or
 * those that `settleProfile` finds in the last chunk's `profile`. A text column's `levels` are those of its chunk.
 */
export function readChunks(input: Input, options: ChunkOptions = {}): AsyncGenerator<Chunk> {
  return read(input, options, options.chunkCells ?? CHUNK_CELLS);
}
