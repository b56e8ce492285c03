import { type Cell, formatNumber, shorten, type TextTable } from "@shrinkfit/plots/text";
import widthOf from "fast-string-width";
import { wrapAnsi as wrap } from "fast-wrap-ansi";
import { printable } from "../io/escape.js";
import { launch } from "../io/host.js";
import { paint } from "../io/terminal.js";

const INDENT = "  ";
const GAP = "  ";
const WIDEST_PAGE = 110;
const LONGEST_NAME = 48;
const NARROWEST_COLUMN = 20;
const NUMERIC = /^(?:[-−+]?(?:\d[\d,.]*(?:e[-−+]?\d+)?%?|∞)|–)?[ ✓]*$/;

export const PAGE_WIDTH = Math.min(launch.stdout.columns, WIDEST_PAGE);

/** The lines of one part of the output. */
export type Block = string[];

export function page(...blocks: (Block | false | undefined)[]): string {
  const shown = blocks.filter((block): block is Block => Array.isArray(block) && block.length > 0);
  return `${shown.map((block) => block.join("\n")).join("\n\n")}\n`;
}

export function heading(text: string): string {
  return paint.bold(printable(text));
}

export function aside(text: string): Block {
  const lines = wrap(printable(text), PAGE_WIDTH - INDENT.length).split("\n");
  return lines.map((line) => INDENT + paint.dim(line));
}

/** Numbers get an ASCII minus, so that they can be pasted into a program. */
export function cellText(cell: Cell): string {
  return typeof cell === "number" ? formatNumber(cell).replaceAll("−", "-") : printable(cell ?? "");
}

/** Aligns rows of cells: columns of numbers to the right. A last column of text wraps at the edge of the page. */
export function grid(body: readonly Cell[][], head?: readonly string[]): Block {
  if (body.length === 0) return [];
  const rows = (head ? [head, ...body] : body).map((row) => row.map(cellText));
  if (launch.stdout.isTerminal) for (const row of rows) row[0] = shorten(row[0], LONGEST_NAME);
  const last = rows[0].length - 1;
  const widths = rows[0].map((_, j) => rows.reduce((widest, row) => Math.max(widest, widthOf(row[j])), 0));
  const numeric = rows[0].map((_, j) => j > 0 && rows.slice(head ? 1 : 0).every((row) => NUMERIC.test(row[j])));
  const margin = widths.slice(0, last).reduce((sum, width) => sum + width + GAP.length, INDENT.length);
  const room = Math.max(PAGE_WIDTH - margin, NARROWEST_COLUMN);

  return rows.map((row, i) => {
    const cells = row.map((cell, j) => {
      const padding = " ".repeat(widths[j] - widthOf(cell));
      if (numeric[j]) return padding + cell;
      if (j < last) return cell + padding;
      return widths[j] > room ? wrap(cell, room).replaceAll("\n", `\n${" ".repeat(margin)}`) : cell;
    });
    const line = (INDENT + cells.join(GAP)).trimEnd();
    return head && i === 0 ? paint.dim(line) : line;
  });
}

export function table({ title, caption, head, rows }: TextTable): Block {
  return [heading(title), ...(caption ? aside(caption) : []), ...grid(rows, head)];
}

/** The first `most` items, and a line that says how to see the others. */
export function firstOf<Item>(items: readonly Item[], most: number, all: boolean | undefined): [Item[], Block] {
  // A line that hides one or two rows saves nothing.
  if (all || items.length <= most + 2) return [[...items], []];
  return [items.slice(0, most), aside(`… and ${cellText(items.length - most)} more; --all lists them.`)];
}

export function rowsUsed({ used, dropped }: { used: number; dropped: number }): string {
  const count = (rows: number): string => String(rows).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${count(used)} used${dropped > 0 ? `, ${count(dropped)} left out` : ""}`;
}
