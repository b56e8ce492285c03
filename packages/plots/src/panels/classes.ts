import { max, sum } from "d3-array";
import type { HeldOut } from "../digest/held-out.js";
import { firstOf, formatNumber, formatPercent, percent } from "../format.js";
import type { TextTable } from "./components.js";

const MOST_CLASSES = 10;

/** How often each class was recognized; nothing for a number. */
export function classTable({ scores, cutoff }: HeldOut): TextTable | undefined {
  if (!scores) return undefined;
  const total = sum(scores, ({ rows }) => rows);
  const [accuracy, guess] = [sum(scores, ({ right }) => right), max(scores, ({ rows }) => rows) ?? 0].map((rows) =>
    formatPercent(rows / total),
  );
  const how = cutoff === undefined ? "Given its likeliest class" : `At the cutoff ${formatNumber(cutoff)}`;
  const shown = scores.slice(0, MOST_CLASSES);
  return {
    title: "Out-of-fold accuracy",
    caption: `${how}, a row is right ${accuracy} of the time; guessing the commonest class gives ${guess}.${firstOf(shown.length, scores.length)}`,
    head: ["class", "most often taken for", "rows", "% found", "% right when predicted"],
    rows: shown.map(({ label, rows, right, predicted, mistakenFor = "–" }) => [
      label,
      mistakenFor,
      rows,
      percent(right / rows),
      percent(right / predicted),
    ]),
  };
}
