import { Buffer } from "node:buffer";
import { readBriefly, Scratch } from "./bytes/scratch.js";
import { wideEncoding } from "./bytes/text.js";
import { isSummaryLabel, MOST_SUMMARIES } from "./cells/summaries.js";
import { SAMPLE_LINES, sampleLines } from "./formats/delimited.js";
import { CR, LF } from "./formats/lines.js";
import { openInput } from "./formats/open.js";
import type { ByteSource, Piece, ReadOptions } from "./options.js";
import { readChunks } from "./read.js";
import type { Column } from "./table.js";

const READ_BYTES = 2 ** 20;
const [QUOTE, BACKSLASH] = [0x22, 0x5c];

interface RowStart {
  start: number;
  row: number;
}

/** Follows delimited text from block to block, to tell the line ends between rows from those inside quotes. */
class RowCounter {
  /** The rows that have ended. */
  rows = 0;
  /** Whether a quote was met whose meaning only the parser can tell. */
  isLost = false;
  #inQuote = false;
  readonly #separator: number;
  readonly #skip: number;

  constructor(separator: string, skip: number) {
    // Between runs of spaces, no cell goes on past its line.
    this.#separator = separator === " " ? -1 : separator.charCodeAt(0);
    this.#skip = skip;
  }

  /** Passes over whole lines, and calls back with the start of each row. `Buffer` searches many bytes at a time. */
  pass(lines: Buffer, onRow: (start: number) => void): void {
    let quote = this.#separator < 0 ? -1 : lines.indexOf(QUOTE);
    for (let end = lines.indexOf(LF); end >= 0; end = lines.indexOf(LF, end + 1)) {
      for (; quote >= 0 && quote < end; quote = lines.indexOf(QUOTE, quote + 1)) {
        if (this.rows >= this.#skip) quote = this.#passQuote(lines, quote);
      }
      if (this.#inQuote) continue;
      this.rows++;
      onRow(end + 1);
    }
  }

  #passQuote(lines: Buffer, at: number): number {
    const [before, after] = [lines[at - 1] ?? LF, lines[at + 1]];
    if (!this.#inQuote) {
      // The last byte of a byte-order mark comes before the first cell.
      this.#inQuote = before === this.#separator || before === LF || (this.rows === 0 && at === 3 && before === 0xbf);
      return at;
    }
    this.isLost ||= before === BACKSLASH;
    if (after === QUOTE) return at + 1;
    this.isLost ||= after !== this.#separator && after !== LF && after !== CR;
    this.#inQuote = false;
    return at;
  }
}

/** The first row at or after each of the rising `offsets`, as far as that can be told. */
async function findRows(
  file: ByteSource,
  offsets: number[],
  counter: RowCounter,
  firstRow: number,
): Promise<RowStart[]> {
  const found: RowStart[] = [];
  const scratch = new Scratch();
  const read = async (start: number, end: number): Promise<Buffer> => {
    const bytes = await readBriefly(file, start, end, scratch);
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  };
  let next = 0;
  for (let position = 0, length = READ_BYTES; next < offsets.length && position < file.size; ) {
    const block = await read(position, Math.min(position + length, file.size));
    const end = block.lastIndexOf(LF) + 1;
    if (end === 0 && (position + length >= file.size || length > 32 * READ_BYTES)) break;
    if (end === 0) length *= 2;
    counter.pass(block.subarray(0, end), (offset) => {
      const start = position + offset;
      if (!(start >= offsets[next]) || counter.rows < firstRow || start === file.size) return;
      found.push({ start, row: counter.rows + 1 });
      while (offsets[next] <= start) next++;
    });
    if (counter.isLost) return [];
    position += end;
  }
  return found;
}

/** Whether a column's last cells are unlike those above, as totals and means are. */
function endsOddly(column: Column): boolean {
  if (column.type === "unreadable") return true;
  const cells = column.type === "text" ? column.codes : column.values;
  const [above, last] = [cells.subarray(0, -MOST_SUMMARIES), [...cells.subarray(-MOST_SUMMARIES)]];
  if (column.type === "text") {
    return last.some((code) => !above.includes(code) && (code < 0 || isSummaryLabel(column.levels[code])));
  }
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of above) if (!Number.isNaN(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const reach = 3 * (high - low);
  return last.some((value) =>
    Number.isNaN(value) ? !above.includes(value) : value < low - reach || value > high + reach,
  );
}

async function mayEndInSummaries(file: ByteSource, from: RowStart, options: ReadOptions): Promise<boolean> {
  const piece = { index: 1, count: 2, range: { ...from, end: file.size } };
  for await (const { columns, rows } of readChunks(file, {
    ...options,
    onProgress: undefined,
    piece,
    chunkCells: 2 ** 30,
  })) {
    return rows < 2 * MOST_SUMMARIES || columns.some(endsOddly);
  }
  return true;
}

/** The separator of text that can be cut between its rows. */
async function cuttableSeparator(file: ByteSource, options: ReadOptions): Promise<string | undefined> {
  const { format, context, close } = await openInput(file, { ...options, onProgress: undefined });
  try {
    if (format !== "csv" || !context.file || wideEncoding(context.head, options.encoding)) return undefined;
    const { separator } = await sampleLines(context);
    const hasOnlyLineFeeds = !/\r[^\r\n]/.test(Buffer.from(context.head).toString("latin1"));
    return /^[\t ,;|]$/.test(separator) && hasOnlyLineFeeds ? separator : undefined;
  } finally {
    await close();
  }
}

/** Cuts delimited text at about these shares of its bytes. Text that cannot be cut safely gives no pieces. */
export async function cutText(
  file: ByteSource,
  shares: number[],
  options: ReadOptions,
  checksEnd: boolean,
): Promise<Piece[]> {
  const separator = shares.length > 0 ? await cuttableSeparator(file, options) : undefined;
  if (separator === undefined) return [];
  const skip = options.skip ?? 0;
  const tail = Math.max(file.size - READ_BYTES, (file.size * (1 + shares[shares.length - 1])) / 2);
  const offsets = [...shares.map((share) => share * file.size), ...(checksEnd ? [tail] : [])];
  const cuts = await findRows(file, offsets, new RowCounter(separator, skip), skip + 2 * SAMPLE_LINES);
  // Only a reader of the whole file can tell whether its last rows sum up the others.
  if (
    checksEnd &&
    (!(cuts.at(-1) && cuts[cuts.length - 1].start >= tail) ||
      (await mayEndInSummaries(file, cuts.pop() as RowStart, options)))
  )
    return [];
  if (cuts.length === 0) return [];
  const starts = [{ start: 0, row: 1 }, ...cuts];
  return starts.map((from, index) => ({
    index,
    count: starts.length,
    range: { ...from, end: starts[index + 1]?.start ?? file.size },
  }));
}

export async function isParquet(file: ByteSource): Promise<boolean> {
  return file.size >= 4 && Buffer.from(await file.slice(0, 4).arrayBuffer()).toString() === "PAR1";
}

/**
 * Cuts a file into at most `count` pieces, which `readChunks` can read at the same time. Parquet is cut between row
 * groups, and delimited text between rows, which takes one quick pass over it. Any other file is one piece.
 */
export async function cutIntoPieces(file: ByteSource, count: number, options: ReadOptions = {}): Promise<Piece[]> {
  if (await isParquet(file)) return Array.from({ length: count }, (_, index) => ({ index, count }));
  const shares = Array.from({ length: count - 1 }, (_, k) => (k + 1) / count);
  const pieces = await cutText(file, shares, options, !options.keepTotals);
  return pieces.length > 0 ? pieces : [{ index: 0, count: 1 }];
}
