import { type Notice, note, quote, text } from "@shrinkfit/core";
import { isSummaryLabel } from "../cells/summaries.js";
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
export class Footnotes {
  /** The rows that are footnotes if no data follows, and the row above them. */
  held: Numbered = { rows: [], rowNumbers: [] };
  above: { row: Row; number: number } | undefined;

  /** The rows so far that are sure to be no footnotes. */
  take(block: Numbered): Numbered {
    const [rows, rowNumbers] = [this.held.rows.concat(block.rows), this.held.rowNumbers.concat(block.rowNumbers)];
    const end = Math.max(rows.findLastIndex((row) => !isRemark(row)) + 1, rows.length - MOST_FOOTNOTES);
    this.held = { rows: rows.splice(end), rowNumbers: rowNumbers.splice(end) };
    if (end > 0) this.above = { row: rows[end - 1], number: rowNumbers[end - 1] };
    return { rows, rowNumbers };
  }

  /** The last rows of data. */
  end(notices: Notice[]): Numbered {
    const { rows, rowNumbers } = this.held;
    const afterTotals = this.above?.row.some((cell) => typeof cell === "string" && isSummaryLabel(cell));
    const followsBlank = (i: number): boolean => rowNumbers[i] - 1 > (rowNumbers[i - 1] ?? this.above?.number ?? 0);
    const start = rows.findIndex(([first], i) => afterTotals || MARKED.test(String(first)) || followsBlank(i));
    if (start < 0) return this.held;
    const [row, first] = [rowNumbers[start], quote(String(rows[start][0]))];
    notices.push(
      note("footnotes", text`The table ends above ${{ row }}; what is below it, from ${first}, is passed over.`),
    );
    return { rows: rows.slice(0, start), rowNumbers: rowNumbers.slice(0, start) };
  }
}
