import type { Wording } from "@shrinkfit/core";
import {
  type Declarations,
  EXPORT_OPTIONS,
  FAMILY_HELP,
  MODEL_OPTIONS,
  PENALTY_LABELS,
  PREDICTION_OPTIONS,
} from "./declarations.js";
import { flagName } from "./recipes.js";
import { READING_OPTIONS } from "./settings/reading.js";
import { ROLES } from "./settings/roles.js";

/** Every option that the page knows. */
export const OPTIONS: Declarations = {
  ...EXPORT_OPTIONS,
  ...PREDICTION_OPTIONS,
  ...MODEL_OPTIONS,
  ...ROLES,
  ...READING_OPTIONS,
};

/** Values by name, and those that only a program can give, are left to the command and the library. */
const WITHOUT_CONTROL = ["code", "number-by-name", "range-by-name"];

export function hasControl(option: string): boolean {
  return Object.hasOwn(OPTIONS, option) && !WITHOUT_CONTROL.includes(OPTIONS[option].accepts.shape);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const CHOICE_LABELS: Record<string, Record<string, string>> = {
  penalty: PENALTY_LABELS,
  separator: { ",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar" },
  header: { true: "Yes", false: "No" },
  decimal: { ".": "Point", ",": "Comma" },
  dateOrder: { dmy: "Day first", mdy: "Month first" },
  to: { sql: "SQL", js: "JavaScript", excel: "Spreadsheet" },
  dialect: { postgres: "PostgreSQL", sqlite: "SQLite", duckdb: "DuckDB" },
  rule: { min: "Lowest error", "1se": "Simplest within 1 SE" },
};

// Such as mse, auc and bic.
const ABBREVIATION = /^(?:ms?a?e|r2|auc|g?cv|loo|e?[ab]ic|f?ista|csv|jsonl?|xlsx|libsvm)$/;

/** A value of an option, as its control shows it. */
export function choiceLabel(option: string, value: string): string {
  const plain = ABBREVIATION.test(value) ? value.toUpperCase() : capitalized(value.replaceAll("-", " "));
  return OPTIONS[option].accepts.choices?.includes(value) ? (CHOICE_LABELS[option]?.[value] ?? plain) : value;
}

/** A menu has room to say what a family is for. */
export function menuLabel(option: string, value: string): string {
  const help = option === "family" && FAMILY_HELP[value];
  return help ? `${choiceLabel(option, value)}: ${help}` : choiceLabel(option, value);
}

/** The page's words for what a notice is about: its controls stand in for the libraries' options. */
export const CONTROLS: Partial<Wording> = {
  option(option, value) {
    if (!hasControl(option)) return `the command's ${flagName(option)}${value === undefined ? "" : ` ${value}`}`;
    const { label } = OPTIONS[option];
    return value === undefined ? `“${label}”` : `“${label}: ${choiceLabel(option, value)}”`;
  },
};
