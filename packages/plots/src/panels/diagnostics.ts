import type { Conditioning, FitResult, InfluentialRow } from "@shrinkfit/model";
import { formatNumber, percent } from "../format.js";
import type { Cell, TextTable } from "./components.js";

const MOST_SETS = 5;
const NAMES_PER_SET = 8;

function conditioningTable(conditioning: Conditioning): TextTable {
  const { rank, columns, condition, gram, sensitivity, dependent } = conditioning;
  const sets = dependent
    .slice(0, MOST_SETS)
    .map((set) => set.slice(0, NAMES_PER_SET).join(", ") + (set.length > NAMES_PER_SET ? ", …" : ""));
  const more = dependent.length > sets.length ? `; and ${formatNumber(dependent.length - sets.length)} more sets` : "";
  const otherwise =
    rank < columns
      ? "The features outnumber the rank, so the data alone cannot fix the fit."
      : "No set of features is nearly dependent.";
  return {
    title: "Conditioning",
    caption: sets.length ? `Nearly dependent: ${sets.join("; ")}${more}.` : otherwise,
    rows: [
      ["Rank", `${formatNumber(rank)} of ${formatNumber(columns)}`],
      ["Condition number of X, 2-norm", condition.two],
      ["Condition number of X, 1-norm", condition.one],
      ["Condition number of X, ∞-norm", condition.infinity],
      ["Condition number of XᵀX", gram.before],
      ["With a ridge of this λ, of XᵀX + λI", gram.after],
      ["Most that a relative change in y is magnified", sensitivity.y],
      ["Most that a relative change in X is magnified", sensitivity.x],
      ["Strong convexity", conditioning.strongConvexity],
      ["Error left by a step of gradient descent", conditioning.convergenceRate],
    ],
  };
}

function rowsTable(title: string, caption: string, rows: InfluentialRow[], rowNumbers?: ArrayLike<number>): TextTable {
  const levered = rows.some(({ leverage }) => leverage !== undefined);
  return {
    title,
    caption: `${caption} ${rowNumbers ? "Rows are numbered as in the file." : "Rows count from the first row of data."}`,
    head: ["row", "observed", "predicted", "% of error", ...(levered ? ["leverage"] : [])],
    rows: rows.map(({ row, observed, predicted, errorShare, leverage }): Cell[] => [
      String(rowNumbers?.[row] ?? row + 1),
      observed,
      predicted,
      percent(errorShare),
      ...(levered ? [leverage] : []),
    ]),
  };
}

function optimalityTable({ converged, objective, kktViolation, dualityGap }: FitResult): TextTable {
  return {
    title: "Optimality",
    caption: "The evidence that the solver reached the minimum.",
    rows: [
      ["Converged", converged ? "yes" : "no"],
      ["Objective", objective],
      ["Largest optimality (KKT) violation", kktViolation],
      ["Duality gap", dualityGap ?? "not defined"],
    ],
  };
}

/** The rows that dominate, the conditioning and the optimality, as far as the fit has them. */
export function diagnosticTables(result: FitResult, rowNumbers?: ArrayLike<number>): TextTable[] {
  const { conditioning, rows } = result.details?.diagnostics ?? {};
  const tables = [
    rows && rowsTable("Rows that dominate the error", "The most training loss.", rows.byError, rowNumbers),
    rows && rowsTable("Rows that dominate the fit", "The highest leverage.", rows.byLeverage, rowNumbers),
    conditioning && conditioningTable(conditioning),
    optimalityTable(result),
  ];
  return tables.filter((table) => table !== undefined).filter((table) => table.rows.length > 0);
}
