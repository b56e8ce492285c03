import type { Source } from "../expression.js";

/** What differs between databases. A column is given as text. */
export interface Dialect {
  number(value: number): string;
  string(text: string): string;
  least: string;
  greatest: string;
  /** The type of a double. */
  double: string;
  /** Ends a subquery so that its columns are computed once, and not again at each use. */
  fence: string;
  /** A column's number, or its date in days since 1970. */
  read: Record<Exclude<Source["type"], "label">, (column: string) => string>;
  /** Whether a number or date is missing. `texts` are the literals that mean so. */
  isMissing(column: string, type: "number" | "date", texts: string): string;
}

const string = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Without an exponent a literal is an integer or a decimal, with other arithmetic. */
const double = (value: number): string => (String(value).includes("e") ? String(value) : `${value}e0`);

/** A timestamp that names its zone. Any other is taken as UTC, whatever the session's zone. */
const ZONED = "':[0-9.]+ ?(Z|[+-][0-9:]+)$'";

function typed(
  type: string,
  isZoned: (text: string) => string,
  isoText = (text: string): string => text,
): Pick<Dialect, "double" | "read" | "isMissing"> {
  const seconds = (text: string, as: string): string => `extract(epoch FROM CAST(${text} AS ${as}))`;
  const read: Dialect["read"] = {
    number: (column) => `CAST(${column} AS ${type})`,
    date(column) {
      const text = isoText(`CAST(${column} AS text)`);
      const either = `CASE WHEN ${isZoned(text)} THEN ${seconds(text, "timestamptz")} ELSE ${seconds(text, "timestamp")} END`;
      return `(CAST(${either} AS ${type}) / 86400)`;
    },
  };
  const isMissing: Dialect["isMissing"] = (column, of) =>
    of === "date" ? `${column} IS NULL` : `nullif(${read.number(column)}, 'NaN') IS NULL`;
  return { double: type, read, isMissing };
}

export const DIALECTS: Record<string, Dialect> = {
  postgres: {
    // It would guess the order of 1/2/2024, so such text is made one that it stops at.
    ...typed(
      "float8",
      (text) => `${text} ~ ${ZONED}`,
      (text) => `regexp_replace(${text}, '^(?![0-9]{4}-)', 'not ISO 8601: ')`,
    ),
    number: String,
    // A setting decides what a backslash means, except in an E string.
    string: (text) => (text.includes("\\") ? `E${string(text.replaceAll("\\", "\\\\"))}` : string(text)),
    least: "least(",
    greatest: "greatest(",
    fence: " OFFSET 0",
  },
  duckdb: {
    ...typed("double", (text) => `regexp_matches(${text}, ${ZONED})`),
    number: double,
    string,
    least: "least(",
    greatest: "greatest(",
    fence: "",
  },
  sqlite: {
    number: double,
    string,
    least: "min(",
    greatest: "max(",
    double: "real",
    fence: " LIMIT -1 OFFSET 0",
    // Any column may hold text, which a cast alone would read as 0. What cannot be read gives NULL, and so no prediction.
    read: {
      number: (column) => `CASE WHEN CAST(${column} AS real) = ${column} THEN CAST(${column} AS real) END`,
      date: (column) =>
        `CASE WHEN typeof(${column}) = 'text' THEN round((julianday(${column}) - 2440587.5) * 864e5) / 864e5 END`,
    },
    isMissing: (column, _, texts) => `coalesce(${column}, '') IN (${texts})`,
  },
};
