import { missingTest, narrow, PLACEHOLDER as PLACEHOLDERS, parseDate, parseNumber, tidy } from "@shrinkfit/cells";

/** What a cell can reveal about its column. */
export const CLUES = [
  "number",
  "date",
  "text",
  /** `N/A`, `?` or `-`: missing among numbers, and a label among text. */
  "placeholder",
  "nested",
  "infinite",
  /** Digits with a leading zero. */
  "padded",
  /** The cell fits this reading alone. */
  ".",
  ",",
  "dmy",
  "mdy",
  /** The cell fits two readings, with different values. */
  "1.234",
  "1,234",
  "1/2",
] as const;
export type Clue = (typeof CLUES)[number];
export const BIT = Object.fromEntries(CLUES.map((clue, place) => [clue, 1 << place])) as Record<Clue, number>;

export interface Meaning {
  /** A sum of `BIT`s; 0 for a missing cell. */
  clues: number;
  /** The value with a decimal point or the day first, and that with a decimal comma or the month first. */
  first: number;
  second: number;
  currency?: string;
}

export type Classifier = (cell: string) => Meaning;

const LONGEST_VALUE = 64;
const only = (clues: number): Meaning => ({ clues, first: Number.NaN, second: Number.NaN });
const [MISSING, PLACEHOLDER, TEXT] = [0, BIT.placeholder, BIT.text].map(only);

function twoReadings(kind: number, [first, second]: number[], clues: [Clue, Clue, Clue]): Meaning {
  if (Number.isNaN(second)) return { clues: kind | BIT[clues[0]], first, second: first };
  if (Number.isNaN(first)) return { clues: kind | BIT[clues[1]], first: second, second };
  return { clues: kind | (first === second ? 0 : BIT[clues[2]]), first, second };
}

/** Says what a text cell may mean. `na` replaces the usual cells for "missing". */
export function classifier(na?: readonly string[]): Classifier {
  const isMissing = missingTest(na);
  return (cell) => {
    if (cell.length > LONGEST_VALUE && tidy(cell).length > LONGEST_VALUE) return TEXT;
    const text = narrow(cell);
    const lower = text.toLowerCase();
    if (isMissing(text)) return MISSING;
    if (!na && PLACEHOLDERS.test(lower)) return PLACEHOLDER;
    if (/^[+-]?(inf|infinity|∞)$/.test(lower)) return only(BIT.number | BIT.infinite);
    if (!/\d/.test(text)) return TEXT;
    const date = parseDate(text);
    if (date) return twoReadings(BIT.date, date, ["dmy", "mdy", "1/2"]);
    const number = parseNumber(text);
    if (!number) return TEXT;
    if (!number.values.some(Number.isFinite)) return only(BIT.number | BIT.infinite);
    const kind = BIT.number | (/^0\d+$/.test(text) ? BIT.padded : 0);
    const meaning = twoReadings(kind, number.values, [".", ",", text.includes(",") ? "1,234" : "1.234"]);
    if (number.currency) meaning.currency = number.currency;
    return meaning;
  };
}
