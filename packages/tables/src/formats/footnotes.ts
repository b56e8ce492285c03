import { isTotalLabel } from "../cells/totals.js";
import { quote } from "../names.js";
import { isEmpty, type Row } from "./layout.js";

/** Rows, each with its number in the file. */
export interface Numbered {
  rows: Row[];
  rowNumbers: number[];
}

const MOST_FOOTNOTES = 20;
/** As in "Source: census" and "* estimated". */
const MARKED = /^(?:\*|\p{L}+: )/u;

function isRemark(row: Row): boolean {
  const [first] = row;
  return typeof first === "string" && /\p{L}{2}/u.test(first) && row.every((cell, j) => j === 0 || isEmpty(cell));
}

/**
 * Drops the lines of text below a table of several columns. A row that holds only its label looks the same, so they
 * must be marked as a note, or follow a blank row or the totals.
 */
export async function* withoutFootnotes(blocks: AsyncIterable<Numbered>, notes: string[]): AsyncIterable<Numbered> {
  let held: Numbered = { rows: [], rowNumbers: [] };
  let above: { row: Row; number: number } | undefined;
  for await (const block of blocks) {
    const [rows, rowNumbers] = [held.rows.concat(block.rows), held.rowNumbers.concat(block.rowNumbers)];
    const end = Math.max(rows.findLastIndex((row) => !isRemark(row)) + 1, rows.length - MOST_FOOTNOTES);
    held = { rows: rows.splice(end), rowNumbers: rowNumbers.splice(end) };
    if (end > 0) above = { row: rows[end - 1], number: rowNumbers[end - 1] };
    yield { rows, rowNumbers };
  }
  const { rows, rowNumbers } = held;
  const afterTotals = above?.row.some((cell) => typeof cell === "string" && isTotalLabel(cell));
  const start = rows.findIndex(
    ([text], i) =>
      afterTotals || MARKED.test(String(text)) || rowNumbers[i] - 1 > (rowNumbers[i - 1] ?? above?.number ?? 0),
  );
  if (start >= 0) {
    const text = quote(String(rows[start][0]));
    notes.push(`The table ends above row ${rowNumbers[start]}; what is below it, from ${text}, is passed over.`);
    rows.length = rowNumbers.length = start;
  }
  yield held;
}
