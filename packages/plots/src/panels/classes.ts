import { sum } from "d3-array";
import type { HeldOut } from "../digest/held-out.js";
import { firstOf, formatPercent, percent } from "../format.js";
import type { TextTable } from "./components.js";

const MOST_CLASSES = 10;

/** How often each class was recognized; nothing for a number. */
export function classTable({ scores }: HeldOut): TextTable | undefined {
  if (!scores) return undefined;
  const accuracy = sum(scores, ({ right }) => right) / sum(scores, ({ rows }) => rows);
  const shown = scores.slice(0, MOST_CLASSES);
  return {
    title: "Out-of-fold accuracy",
    caption: `Given its likeliest class, a row is right ${formatPercent(accuracy)} of the time.${firstOf(shown.length, scores.length)}`,
    head: ["class", "most often taken for", "rows", "% right"],
    rows: shown.map(({ label, rows, right, mistakenFor = "–" }) => [label, mistakenFor, rows, percent(right / rows)]),
  };
}
