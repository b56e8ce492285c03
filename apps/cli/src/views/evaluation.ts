import type { Evaluation, Model } from "@shrinkfit/model";
import { measureName, shorten } from "@shrinkfit/plots/text";
import { aside, type Block, cellText, grid, heading, page, rowsUsed } from "./layout.js";

const MOST_CLASSES = 15;
const LONGEST_LABEL = 14;

function confusionTable({ labels, counts }: NonNullable<Evaluation["confusion"]>): Block {
  if (labels.length > MOST_CLASSES) return aside(`--json gives the confusion matrix of the ${labels.length} classes.`);
  const head = ["observed \\ predicted", ...labels.map((label) => shorten(label, LONGEST_LABEL))];
  return [
    heading("Confusion matrix"),
    ...grid(
      counts.map((row, i) => [labels[i], ...row]),
      head,
    ),
  ];
}

export function evaluationView({ rows, measures, confusion }: Evaluation, model: Model, title: string): string {
  const scores = Object.entries(measures)
    .filter(([name]) => name !== "deviance" || model.family !== "gaussian")
    .map(([name, value]) => [name === "accuracy" ? name : measureName(name), cellText(value)]);
  return page(
    [heading(`Predicting ${model.target} in ${title}`), ...grid([["rows", rowsUsed(rows)], ...scores])],
    confusion && confusionTable(confusion),
  );
}
