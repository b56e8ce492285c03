import type { Explanation, FitResult } from "@shrinkfit/model";
import { sort } from "d3-array";
import { firstOf, formatNumber } from "../format.js";
import type { TextTable } from "./components.js";

// A feature on the point of entering sits at its threshold, to within the accuracy of the fit.
const SLACK = 1e-4;
// With spaces at which a line does not break.
const EQUALS = "\u00a0=\u00a0";

function entry(entersAt: number | undefined, lambda: number): string {
  if (entersAt === undefined) return "It enters nowhere on the path.";
  const at = `at λ${EQUALS}${formatNumber(entersAt)}`;
  return entersAt > lambda ? `It entered ${at}, and left again.` : `It enters ${at}.`;
}

/** Why a feature is out, in a sentence or three. */
function explain({ covariance, threshold, entersAt, closest }: Explanation, lambda: number): string {
  if (threshold === Infinity) return "It is constant, or its penalty factor leaves it out.";
  const size = Math.abs(covariance);
  const pull = `Its covariance with the residual, ${formatNumber(size)},`;
  return [
    size <= threshold * (1 + SLACK)
      ? `${pull} does not pass the threshold ${formatNumber(threshold)}.`
      : `${pull} passes the threshold, but a bound holds it at 0.`,
    entry(entersAt, lambda),
    closest &&
      `Closest kept feature: ${closest.name} (r${EQUALS}${formatNumber(Number(closest.correlation.toFixed(2)))}).`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The features at zero, those nearest to entering first; nothing for a penalty that makes no zeros. */
export function droppedTable({ details, lambda }: FitResult, most: number): TextTable | undefined {
  if (!details?.explanations) return undefined;
  const dropped = details.explanations.filter(({ kept }) => !kept);
  const shown = sort(dropped, ({ covariance, threshold }) => -Math.abs(covariance) / threshold).slice(0, most);
  return {
    title: "Why each feature is out",
    caption: dropped.length
      ? `Those nearest to entering come first.${firstOf(shown.length, dropped.length)}`
      : "Every feature is in the model at this λ.",
    rows: shown.map((explanation) => [explanation.name, explain(explanation, lambda)]),
    prose: true,
  };
}
