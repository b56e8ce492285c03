import { accepts, type OptionGroup } from "@shrinkfit/core";

/** The kinds of file that are read. */
export const FORMATS = ["csv", "json", "jsonl", "xlsx", "parquet", "arrow", "libsvm"] as const;

const { either, flag, listOf, oneOf, text, wholeFrom } = accepts;

function isEncoding(label: unknown): boolean {
  try {
    return typeof label === "string" && Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

export const VALUE_OPTIONS: OptionGroup = {
  title: "Reading the cells",
  typeName: "ValueOptions",
  options: {
    decimal: { label: "Decimal mark", help: "The decimal mark.", accepts: oneOf([".", ","]) },
    dateOrder: {
      label: "Date order",
      help: "Whether the day or the month comes first.",
      accepts: oneOf(["dmy", "mdy"]),
    },
    na: {
      label: "Missing codes",
      help: "The cells that mean missing, in place of NA, N/A, null, ? and the like. An empty cell always does.",
      accepts: listOf(text, "an array of strings"),
    },
  },
};

export const FILE_OPTIONS: OptionGroup = {
  title: "Reading the file (by default all of this is found from its content)",
  typeName: "FileOptions",
  options: {
    skip: { label: "Lines to skip", help: "Lines to pass over above the table.", accepts: wholeFrom(0) },
    header: { label: "Header row", help: "Whether the first row holds the names.", accepts: flag },
    separator: {
      label: "Separator",
      help: "The character between cells. A space stands for runs of spaces and tabs.",
      accepts: {
        ...text,
        description: "one character, and no quote",
        includes: (value) => typeof value === "string" && /^[^"\r\n]$/.test(value),
      },
    },
    keepTotals: {
      label: "Keep rows of totals",
      help: "Keeps last rows that hold the column sums or means.",
      accepts: flag,
    },
    sheet: { label: "Sheet", help: "The sheet of a workbook, by name or from 1.", accepts: either(text, wholeFrom(1)) },
    encoding: {
      label: "Encoding",
      help: "An encoding other than UTF-8, UTF-16 and Windows-1252, such as shift_jis.",
      accepts: { ...text, description: "the name of an encoding, such as shift_jis", includes: isEncoding },
    },
    format: { label: "Format", help: "The file's format.", accepts: oneOf(FORMATS) },
  },
};

export const OPTION_GROUPS = [FILE_OPTIONS, VALUE_OPTIONS];
