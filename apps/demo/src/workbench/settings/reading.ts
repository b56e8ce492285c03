import { accepts } from "@shrinkfit/core";
import { type Declarations, FORMATS } from "../declarations.js";

const { flag, listOf, oneOf, text, wholeFrom } = accepts;

/** What settles a file that is ambiguous. By default, all of it is found from the content. */
export const READING_OPTIONS: Declarations = {
  separator: { label: "Separator", help: "What parts the cells.", accepts: oneOf([",", ";", "\t", " ", "|"]) },
  header: {
    label: "Header row",
    help: "Whether the first row holds the names.",
    accepts: { ...flag, shape: "choice", choices: ["true", "false"] },
  },
  decimal: { label: "Decimal mark", help: "What starts a fraction.", accepts: oneOf([".", ","]) },
  dateOrder: { label: "Date order", help: "Whether the day or the month is first.", accepts: oneOf(["dmy", "mdy"]) },
  skip: { label: "Lines to skip", help: "Lines above the table.", accepts: wholeFrom(0) },
  sheet: { label: "Sheet", help: "The sheet of a workbook, by name or from 1.", accepts: text },
  na: {
    label: "Missing codes",
    help: "The cells that mean missing, with commas between, in place of NA, N/A, null and the like.",
    accepts: listOf(text, "a list of cells"),
  },
  encoding: { label: "Encoding", help: "The encoding of the text, such as shift_jis.", accepts: text },
  format: { label: "Format", help: "The kind of file.", accepts: oneOf(FORMATS) },
  keepTotals: { label: "Keep rows of totals", help: "Keeps a last row that holds the column sums.", accepts: flag },
};
