import type { Explanation, FitResult, PathSummary } from "@shrinkfit/model";
import { type Cell, columnsTable, diagnosticTables } from "@shrinkfit/plots/text";
import type { Fitted } from "../commands/training.js";
import { aside, type Block, firstOf, grid, heading, page, table } from "./layout.js";
import { overview } from "./overview.js";

const MOST_FEATURES = 15;
const PATH_POINTS = 8;

function explanationRow({ name, covariance, threshold, entersAt, closest }: Explanation): Cell[] {
  const nearest = closest && `${closest.name} (r = ${closest.correlation.toFixed(2)})`;
  return [name, Math.abs(covariance), threshold, entersAt ?? "–", nearest];
}

function explanationTables(explanations: Explanation[], all: boolean): Block[] {
  const pull = ({ covariance, threshold }: Explanation): number => Math.abs(covariance) / threshold;
  const out = explanations.filter(({ kept }) => !kept).sort((a, b) => pull(b) - pull(a));
  const kept = explanations.filter((term) => term.kept).sort((a, b) => (b.entersAt ?? 0) - (a.entersAt ?? 0));
  const head = ["feature", "|covariance|", "threshold", "enters at λ", "closest kept feature"];
  const list = (title: string, caption: string, terms: Explanation[], columns: number): Block => {
    const [shown, more] = firstOf(terms, MOST_FEATURES, all);
    const rows = shown.map((term) => explanationRow(term).slice(0, columns));
    return rows.length > 0 ? [...table({ title, caption, head: head.slice(0, columns), rows }), ...more] : [];
  };
  return [
    list("Features that are in", "In the order in which they enter.", kept, head.length - 1),
    list(
      "Why each feature is out",
      "A feature is out while its covariance with the residual is under the threshold. The nearest come first.",
      out,
      head.length,
    ),
  ];
}

/** Evenly spaced points of the path, and the one nearest to the model's λ. */
function pathTable(path: PathSummary, { lambda }: FitResult): Block {
  const { lambdas, nonZeros, degreesOfFreedom, loss, penalty } = path;
  const own = lambdas.findIndex((other) => other <= lambda);
  const spaced = Array.from({ length: PATH_POINTS }, (_, k) =>
    Math.round((k * (lambdas.length - 1)) / (PATH_POINTS - 1)),
  );
  const points = [...new Set([...spaced, Math.max(own, 0)])].sort((a, b) => a - b);
  const rows = points.map((k): Cell[] => [
    ...[lambdas[k], nonZeros[k], degreesOfFreedom[k], loss[k], penalty[k]],
    lambdas[k] === lambda ? "← this model" : "",
  ]);
  return [
    heading("Along the path"),
    ...aside("The objective is the training loss plus the penalty."),
    ...grid(rows, ["λ", "features", "degrees of freedom", "loss", "penalty", ""]),
  ];
}

export function diagnosisView({ result, rowNumbers }: Fitted, { title, all }: { title: string; all: boolean }): string {
  const { explanations = [], path } = result.details ?? {};
  return page(
    overview(result, title),
    ...diagnosticTables(result, rowNumbers).map(table),
    path && pathTable(path, result),
    ...explanationTables(explanations, all),
    all && table(columnsTable(result)),
  );
}
