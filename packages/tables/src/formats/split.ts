import { parseNumber } from "@shrinkfit/cells";
import Papa from "papaparse";
import { commonest } from "./layout.js";

export interface Split {
  rows: string[][];
  /** The text of a last row whose quote is still open. */
  rest: string;
  /** The first row with text after a closing quote. */
  badQuote?: number;
}

function splitOnSpaces(line: string): string[] {
  if (!line.includes('"')) return line.trim().split(/[ \t]+/);
  return Array.from(
    line.matchAll(/"((?:[^"\\]|\\.)*)"(?!\S)|"((?:[^"]|"")*)"(?!\S)|\S+/g),
    ([word, escaped, doubled]) => escaped?.replaceAll('\\"', '"') ?? doubled?.replaceAll('""', '"') ?? word,
  );
}

const NO_BREAK = /[\u00a0\u2007\u202f]/g;

/** A no-break space holds a cell together, as in `1 234`, unless its row needs it as a separator to be of full width. */
function splitSpaced(text: string): string[][] {
  const lines = text.split("\n").slice(0, -1);
  const rows = lines.map(splitOnSpaces);
  if (text.search(NO_BREAK) < 0) return rows;
  const width = commonest(rows.map((row) => row.length).filter((length) => length > 1));
  return rows.map((row, i) => {
    const parted = row.length === width ? row : splitOnSpaces(lines[i].replace(NO_BREAK, " "));
    return parted.length === width ? parted : row;
  });
}

function parse(text: string, delimiter: string, escapeChar: string): Split {
  const parser = new Papa.Parser({ delimiter, escapeChar, newline: "\n" });
  const { data, errors, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
  const badQuote = errors.find(({ code }) => code === "InvalidQuotes")?.row;
  return { rows: data, rest: text.slice(meta.cursor), badQuote };
}

/** Splits whole lines into cells. The separator " " stands for runs of spaces and tabs. */
export function splitRows(text: string, separator: string): Split {
  if (separator === " ") return { rows: splitSpaced(text), rest: "" };
  const split = parse(text, separator, '"');
  if (split.badQuote === undefined || !text.includes('\\"')) return split;
  // R's write.table puts a backslash before a quote.
  const escaped = parse(text, separator, "\\");
  return escaped.badQuote === undefined ? escaped : split;
}

/** A separator that no text holds, for a table of one column. */
const NONE = "\x1d";
/** What is inside quotes says nothing about the separator. */
const QUOTED_CELL = /(?<![^\s,;|])"[^"]*(?:""[^"]*)*(?:"(?![^\s,;|])|$)/g;

/**
 * The separator that gives the most rows of one width. Papa Parse's own guess is led astray by a title and by decimal
 * commas, and knows no runs of spaces.
 */
export function findSeparator(sample: string, isName: (cell: string) => boolean): string {
  const lines = sample
    .replace(QUOTED_CELL, '""')
    .split("\n")
    .filter((line) => line.trim() !== "" && !(line.startsWith("#") && !/[,;\t]/.test(line)));
  if (lines.length === 0 || isName(lines[0].trim())) return NONE;
  const text = `${lines.join("\n")}\n`;
  const measure = (separator: string): string[][] => {
    const { rows } = splitRows(text, separator);
    const width = commonest(rows.map((row) => row.length).filter((length) => length > 1));
    const regular = rows.filter((row) => row.length === width);
    return 3 * regular.length >= rows.length ? regular : [];
  };
  // A space between the separator and an opening quote would make the quote a part of the cell.
  const spaced = (mark: string): string =>
    text.includes(`${mark} "`) && text.split(mark).length === text.split(`${mark} `).length ? `${mark} ` : mark;
  const [best] = ["\t", spaced(";"), "|", spaced(",")]
    .map((separator) => ({ separator, rows: measure(separator).length }))
    .sort((a, b) => b.rows - a.rows);

  const bySpaces = measure(" ");
  const allNumbers = (rows: string[][]): boolean =>
    rows.every((row) => row.every((cell) => !cell.endsWith(",") && parseNumber(cell)));
  if (bySpaces.length > best.rows && bySpaces.length > 1 && allNumbers(bySpaces.slice(1))) return " ";
  // Numbers set out with spaces may have a tab before a last column of text.
  const isSpacedOut = (line: string): boolean =>
    /^ *\S+(?: +\S+)* {2,}\S+ *\t/.test(line) && allNumbers([splitOnSpaces(line.split("\t")[0])]);
  if (best.separator === "\t" && bySpaces.length >= best.rows && 2 * lines.filter(isSpacedOut).length > lines.length)
    return " ";
  if (best.separator === "," && !lines[0].includes(",") && lines.slice(1).every((line) => /^-?\d+(,\d+)?$/.test(line)))
    return NONE;
  if (best.rows > 0) return best.separator;
  return 2 * bySpaces.length > lines.length ? " " : NONE;
}
