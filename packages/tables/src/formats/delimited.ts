import { peek } from "../bytes/stream.js";
import { checkRowLength, lineBlocks } from "../bytes/text.js";
import { nameIndex } from "../names.js";
import type { Batch, Context } from "./batch.js";
import { gridBatches, type Rows } from "./grid.js";
import { findSeparator, splitRows } from "./split.js";

const SAMPLE_LINES = 50;
/** Wide rows give enough evidence in a few lines. */
const SAMPLE_LENGTH = 100_000;

function firstLines(text: string): string {
  let end = 0;
  for (let line = 0; line < SAMPLE_LINES && end < text.length && (end < SAMPLE_LENGTH || line < 4); line++) {
    end = text.indexOf("\n", end) + 1;
  }
  return text.slice(0, end);
}

/** CSV, TSV and tables set out with spaces. */
export async function* readDelimited(context: Context): AsyncIterable<Batch> {
  const { options, source } = context;
  const { head, all } = await peek(lineBlocks(context), SAMPLE_LINES, (block) => block.split("\n").length - 1);
  const sample = firstLines(head.join(""));
  const knownName = nameIndex([...(options.readings?.keys() ?? [])]);
  const separator =
    options.separator ?? /^"?sep=(.)"?\n/.exec(sample)?.[1] ?? findSeparator(sample, (cell) => knownName(cell) >= 0);
  context.semicolons = separator.startsWith(";");

  async function* blocks(): AsyncIterable<Rows> {
    let first = (options.skip ?? 0) + 1;
    let open = "";
    for await (const block of all) {
      const { rows, rest, badQuote } = splitRows(open + block, separator);
      if (badQuote !== undefined) {
        throw new Error(
          `${source}, row ${first + badQuote} has a stray quote. Inside a quoted cell, a quote is written twice`,
        );
      }
      yield { first, rows };
      first += rows.length;
      open = rest;
      checkRowLength(open.length, `${source}, from row ${first},`);
    }
    if (open) throw new Error(`${source}, row ${first} opens a quote that is never closed`);
  }
  yield* gridBatches(blocks(), context, separator === " " || separator === "\t");
}
