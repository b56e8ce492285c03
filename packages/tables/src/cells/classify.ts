import {
  missingTest,
  narrow,
  PLACEHOLDER as PLACEHOLDERS,
  parseClock,
  parseDate,
  parseNumber,
  splitUnit,
  tidy,
} from "@shrinkfit/cells";

/** What a cell can reveal about its column. */
export const CLUES = [
  "number",
  "date",
  "text",
  /** A number with a unit, a time, or true or false: a number in some columns, and a label in others. */
  "measure",
  /** `N/A`, `?` or `-`: missing among numbers, and a label among text. */
  "placeholder",
  /** `NA`, which is missing unless it is a code like the others. */
  "NA",
  /** A label other than two capitals. */
  "word",
  "nested",
  "infinite",
  /** Digits with a leading zero. */
  "padded",
  /** A whole number that a double would round. */
  "long",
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

/** The units of measures that have none written. `59:30` is no time of day, and may be minutes and seconds. */
export const UNWRITTEN_UNITS = { clock: ":", longClock: "::", truth: "?" } as const;

export interface Meaning {
  /** A sum of `BIT`s; 0 for a missing cell. */
  clues: number;
  /** The value with a decimal point or the day first, and that with a decimal comma or the month first. */
  first: number;
  second: number;
  currency?: string;
  unit?: string;
}

export type Classifier = (cell: string) => Meaning;

const LONGEST_VALUE = 64;
const only = (clues: number): Meaning => ({ clues, first: Number.NaN, second: Number.NaN });
const [MISSING, NA, PLACEHOLDER, CODE, WORD, INFINITE] = [
  0,
  BIT.NA,
  BIT.placeholder,
  BIT.text,
  BIT.text | BIT.word,
  BIT.number | BIT.infinite,
].map(only);

function twoReadings(kind: number, [first, second]: number[], clues: [Clue, Clue, Clue]): Meaning {
  if (Number.isNaN(second)) return { clues: kind | BIT[clues[0]], first, second: first };
  if (Number.isNaN(first)) return { clues: kind | BIT[clues[1]], first: second, second };
  return { clues: kind | (first === second ? 0 : BIT[clues[2]]), first, second };
}

function losesDigits(text: string, value: number): boolean {
  return /^\d{16,}$/.test(text) && BigInt(text) !== BigInt(value) && text !== String(value);
}

function asNumber(text: string, kind: number): Meaning | undefined {
  const number = parseNumber(text);
  if (!number) return undefined;
  if (!number.values.some(Number.isFinite)) return INFINITE;
  const padded = /^0\d+$/.test(text) ? BIT.padded : 0;
  const long = losesDigits(text.replace(/^-/, ""), Math.abs(number.values[0])) ? BIT.long : 0;
  const meaning = twoReadings(kind | padded | long, number.values, [".", ",", text.includes(",") ? "1,234" : "1.234"]);
  if (number.currency) meaning.currency = number.currency;
  return meaning;
}

const MEASURE = BIT.measure | BIT.word;
const measure = (value: number, unit: string): Meaning => ({ clues: MEASURE, first: value, second: value, unit });

function asMeasure(text: string): Meaning | undefined {
  const seconds = parseClock(text);
  if (seconds !== undefined) {
    const isLong = seconds > 86_400 && /^\d+:\d+$/.test(text);
    return measure(seconds, isLong ? UNWRITTEN_UNITS.longClock : UNWRITTEN_UNITS.clock);
  }
  const [digits, unit] = splitUnit(text);
  const meaning = unit ? asNumber(digits, MEASURE) : undefined;
  return meaning && meaning !== INFINITE ? { ...meaning, unit } : undefined;
}

/** Says what a text cell may mean. `na` replaces the usual cells for "missing". */
export function classifier(na?: readonly string[]): Classifier {
  const isMissing = missingTest(na);
  return (cell) => {
    if (cell.length > LONGEST_VALUE && tidy(cell).length > LONGEST_VALUE) return WORD;
    const text = narrow(cell);
    if (isMissing(text)) return text && !na ? NA : MISSING;
    if (!na && PLACEHOLDERS.test(text)) return PLACEHOLDER;
    if (/\d/.test(text)) {
      const date = parseDate(text);
      if (date) return twoReadings(BIT.date, date, ["dmy", "mdy", "1/2"]);
      return asNumber(text, BIT.number) ?? asMeasure(text) ?? WORD;
    }
    if (/^[+-]?(inf|infinity|∞)$/i.test(text)) return INFINITE;
    if (/^(true|false)$/i.test(text)) return measure(Number(/^t/i.test(text)), UNWRITTEN_UNITS.truth);
    return /^[A-Z]{2}$/.test(text) ? CODE : WORD;
  };
}
