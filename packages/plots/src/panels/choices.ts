import type { Candidate, ColumnUse, FitResult } from "@shrinkfit/model";
import { groups } from "d3-array";
import { formatNumber } from "../format.js";
import type { TextTable } from "./components.js";

const MOST_SINGLE_ROWS = 120;
const NAMES_PER_GROUP = 4;

function names(alike: ColumnUse[]): string {
  const listed = alike.slice(0, NAMES_PER_GROUP).map(({ name }) => name);
  const rest = alike.length - listed.length;
  return listed.join(", ") + (rest > 0 ? ` and ${formatNumber(rest)} more` : "");
}

function missingCells(alike: ColumnUse[]): number {
  return alike.reduce((total, { missing }) => total + missing, 0);
}

/** How each column was read. In a wide table, columns that were treated alike share a row. */
export function columnsTable({ columns }: Pick<FitResult, "columns">): TextTable {
  const wide = columns.length > MOST_SINGLE_ROWS;
  const treatment = ({ role, type, terms, missing, detail }: ColumnUse): string =>
    String([role, type, missing > 0, role === "feature" ? terms : detail]);
  const sets = wide ? groups(columns, treatment).map(([, alike]) => alike) : columns.map((column) => [column]);
  return {
    title: "How each column was read",
    caption: wide ? `${formatNumber(columns.length)} columns. Those treated alike share a row.` : undefined,
    head: ["column", "read as", "role", "missing cells", "what was done"],
    rows: sets.map((alike) => {
      const [{ name, type, role, detail }] = alike;
      const same = alike.every((column) => column.detail === detail);
      return [names(alike), type, role, missingCells(alike), same ? detail : `For ${name}: ${detail}`];
    }),
  };
}

/** Every choice that was made, in words. */
export function choicesTable({ choices }: Pick<FitResult, "choices">): TextTable {
  return { title: "Choices", caption: "What was asked for, or chosen by default.", rows: choices };
}

/** The candidates of a search, each with its score. */
export function searchTable(candidates: Candidate[]): TextTable {
  return {
    title: "Search",
    caption: "Each candidate at its own best λ.",
    head: ["penalty", "degree", "λ", "features", "score", "standard error"],
    rows: candidates.map(({ penalty, l1Ratio, chosen, degree, lambda, nonZeros, mean, standardError }) => [
      `${penalty}${l1Ratio === undefined ? "" : ` ${l1Ratio}`}${chosen ? " (chosen)" : ""}`,
      degree,
      lambda,
      nonZeros,
      mean,
      standardError,
    ]),
  };
}
