import type { Reading } from "@shrinkfit/cells";
import { failure, text } from "@shrinkfit/core";
import { type Gathered, TableBuilder } from "./builder.js";
import { CONVENTIONS, describe, wayOf } from "./cells/conventions.js";
import { MOST_SUMMARIES } from "./cells/summaries.js";
import type { Tally } from "./cells/tally.js";
import { finish, unreadable } from "./finish.js";
import type { Batch, Context } from "./formats/batch.js";
import { type OpenInput, openInput } from "./formats/open.js";
import { checkColumns, checkSize, LIMITS } from "./limits.js";
import { isAmong } from "./names.js";
import type { ChunkOptions, Input, ReadOptions } from "./options.js";
import { runPaced } from "./pace.js";
import { emptyProfile } from "./profile.js";
import type { Chunk, Column, Table } from "./table.js";

const CHUNK_CELLS = 500_000;
/** Room is made at once for no more rows than this, however large a chunk may be. */
const MOST_EXPECTED = 500_000;

export const noRows = (source: string): Error => failure("no-rows", `${source} has no rows of data`);

/** Whether a column is only the trace of a separator at the end of each row. */
function isTrace(column: Column | undefined): boolean {
  return column?.type === "number" && column.name.startsWith("Unnamed: ") && column.values.every(Number.isNaN);
}

/** Refuses a column whose later cells show that an earlier chunk, which is gone, was read the wrong way. */
function checkSteady(column: Column, j: number, earlier: Earlier): Column {
  const old = earlier.readings[j];
  if (column.type === "unreadable" || !old) return column;
  for (const convention of CONVENTIONS) {
    const { unclear, option, words } = convention;
    const [was, is] = [wayOf(convention, old), wayOf(convention, column.reading)];
    if (!was || !is || was === is) continue;
    const doubt = unclear.map((clue) => earlier.profile.columns[j].seen[clue]).find(Boolean);
    if (!doubt) continue;
    const change = `was read with ${words[was]}, but later rows have ${words[is]}`;
    return unreadable(column.name, text`${describe(column.name, doubt)} ${change}. Give ${{ option, value: is }}`);
  }
  return column;
}

interface Earlier {
  readings: (Reading | undefined)[];
  profile: Chunk["profile"];
}

/** People put totals under the tables that they look at. */
const mayHoldSummaries = ({ format, context }: OpenInput): boolean =>
  !context.options.keepTotals && (format === "csv" || format === "xlsx");

async function* chunksOf(input: OpenInput): AsyncGenerator<Chunk> {
  const { format, context } = input;
  const { options, notices } = context;
  const { chunkCells = CHUNK_CELLS, only, piece } = options;
  if (format === "libsvm") return yield* (await import("./formats/libsvm.js")).readLibsvm(context, chunkCells);
  // Rows that may sum up the table must be in its last chunk, and a piece is cut only from a file that has none.
  const heldBack = mayHoldSummaries(input) && !piece?.range ? MOST_SUMMARIES : 0;
  let earlier: Earlier | undefined;
  const toChunk = async (rows: Gathered, summaries: boolean): Promise<Chunk> => {
    const before = earlier?.profile ?? emptyProfile(context.semicolons);
    const chunk = await runPaced(finish(rows, { options, notices, before, summaries }));
    const columns = chunk.columns.map((column, j) => (earlier ? checkSteady(column, j, earlier) : column));
    const readings = columns.map((column) => ("reading" in column ? column.reading : undefined));
    earlier = { readings, profile: chunk.profile };
    if (only) context.isNeeded = isAmong([...only, ...(options.verbatim ?? [])]);
    return { ...chunk, columns, format };
  };

  let builder = new TableBuilder(options);
  for await (const batch of batchesOf(input)) {
    const expected =
      Math.min(Math.ceil(chunkCells / batch.names.length), MOST_EXPECTED) + batch.rowNumbers.length + heldBack;
    if (builder.cells >= chunkCells && builder.rows > heldBack) {
      const full = builder;
      builder = full.cut(full.rows - heldBack, expected);
      yield await toChunk(full, false);
    }
    builder.add(batch, expected, context.isNeeded);
  }
  if (builder.cells > 0) yield await toChunk(builder.complete(), heldBack > 0);
  else if (!piece) throw noRows(context.source);
}

async function* batchesOf({ open, context }: OpenInput): AsyncIterable<Batch> {
  for await (const batch of await open()) {
    checkColumns(batch.names.length, context.source);
    if (batch.rowNumbers.length > 0) yield batch;
  }
}

/** The rows that the table being built is likely to reach. It refuses a table that will not fit. */
function expectRows(rows: number, columns: number, { share, options, source, file }: Context): number {
  const { range } = options.piece ?? {};
  const shareOfFile = range && file ? (share * (range.end - range.start)) / file.size : share;
  checkSize({ rows, cells: rows * columns }, shareOfFile, options.maxCells ?? LIMITS.cells, source);
  // The first piece makes room for the others, which will be joined to it.
  const done = range?.start === 0 ? shareOfFile : share;
  return done > 0 && done < 1 ? Math.ceil((1.3 * rows) / done) : 0;
}

/** All of an input's cells, without their types. */
export async function gatherCells(input: OpenInput): Promise<TableBuilder> {
  const builder = new TableBuilder(input.context.options);
  for await (const batch of batchesOf(input)) {
    builder.add(
      batch,
      expectRows(builder.rows + batch.rowNumbers.length, batch.names.length, input.context),
      input.context.isNeeded,
    );
  }
  return builder;
}

/** The table of all of an input's cells. */
export async function toWholeTable(cells: Gathered, input: OpenInput, tallies?: Tally[]): Promise<Table> {
  const { options, notices, semicolons, source } = input.context;
  if (cells.rows === 0 || cells.columns.length === 0) throw noRows(source);
  const before = emptyProfile(semicolons);
  const steps = finish(cells, { options, notices, before, summaries: mayHoldSummaries(input), tallies });
  const { profile: _, ...table } = await runPaced(steps);
  const columns = [...table.columns];
  while (columns.length > 1 && isTrace(columns.at(-1))) columns.pop();
  return { ...table, columns, format: input.format };
}

/**
 * Reads a whole table. The format, encoding, separator, header and column types are found from the content.
 *
 * @example
 * const table = await readTable("area,rent\n70,912\n45,640\n");
 */
export async function readTable(input: Input, options: ReadOptions = {}): Promise<Table> {
  const opened = await openInput(input, options);
  try {
    if (opened.format !== "libsvm") return await toWholeTable((await gatherCells(opened)).complete(), opened);
    const { readLibsvm } = await import("./formats/libsvm.js");
    const { profile: _, ...table } = (await readLibsvm(opened.context, Number.POSITIVE_INFINITY).next()).value;
    return table;
  } finally {
    await opened.close();
  }
}

/**
 * Reads a table piece by piece, in memory that does not grow with its rows (JSON, xlsx and Feather are parsed whole).
 * Each chunk is read in the light of the rows so far, so give `readings` to have every chunk read alike: a model's, or
 * those that `settleProfile` finds in the last chunk's `profile`. A text column's `levels` are those of its chunk.
 *
 * @example
 * for await (const chunk of readChunks(await openFile("sales.csv"))) console.log(chunk.rows);
 */
export async function* readChunks(input: Input, options: ChunkOptions = {}): AsyncGenerator<Chunk> {
  const opened = await openInput(input, options);
  try {
    const { piece } = options;
    if (!piece?.index || piece.range || opened.format === "parquet") yield* chunksOf(opened);
  } finally {
    await opened.close();
  }
}
