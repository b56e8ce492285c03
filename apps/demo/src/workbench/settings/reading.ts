import { type Declaration, type Declarations, TABLE_OPTIONS } from "../declarations.js";

function asMenu(option: Declaration, choices: readonly string[]): Declaration {
  return { ...option, accepts: { ...option.accepts, shape: "choice", choices } };
}

/** What settles a file that is ambiguous. A tab cannot be typed, and a tick cannot say "automatic", so two are menus. */
export const READING_OPTIONS: Declarations = {
  ...TABLE_OPTIONS,
  separator: asMenu(TABLE_OPTIONS.separator, [",", ";", "\t", " ", "|"]),
  header: asMenu(TABLE_OPTIONS.header, ["true", "false"]),
};
