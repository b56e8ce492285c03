import { accepts, type OptionGroup } from "@shrinkfit/core";

const { columns, oneOf, text } = accepts;

/** The declarations of `exportModel`'s options, from which a command's flags or a page's controls follow. */
export const EXPORT_OPTIONS: OptionGroup = {
  title: "Exporting",
  typeName: "ExportOptions",
  options: {
    to: {
      label: "Export to",
      help: "One SQL query, a JavaScript module with its types, or a spreadsheet formula.",
      accepts: oneOf(["sql", "js", "excel"]),
      required: true,
    },
    dialect: {
      label: "Dialect",
      help: "For SQL, the database that runs it.",
      accepts: oneOf(["postgres", "sqlite", "duckdb"]),
      default: "postgres",
    },
    table: {
      label: "Table",
      help: "For SQL, the table that holds the rows. A dot separates a schema's name.",
      accepts: text,
      default: "data",
    },
    id: {
      label: "Ids",
      help: "For SQL, columns of the table to put before the predictions.",
      accepts: columns,
    },
    columns: {
      label: "The sheet's columns",
      help: "For a formula, the names of the sheet's columns from A on. By default they are the model's, in its order.",
      accepts: columns,
    },
  },
};

export const OPTION_GROUPS: OptionGroup[] = [EXPORT_OPTIONS];
