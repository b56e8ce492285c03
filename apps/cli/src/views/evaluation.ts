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
  const { baselineAccuracy, ...own } = measures;
  const ofClass = model.labels?.length === 2 ? `, of ${model.labels[1]}` : ", the mean over the classes";
  const hints: Record<string, string> = {
    accuracy: `, where guessing the commonest class gives ${cellText(baselineAccuracy)}`,
    precision: ofClass,
    recall: ofClass,
  };
  const scores = Object.entries(own)
    .filter(([name, value]) => name !== "deviance" || Math.abs(value - own.mse) > 1e-9 * value || !("mse" in own))
    .map(([name, value]) => [measureName(name), cellText(value) + (hints[name] ?? "")]);
  return page(
    [heading(`Predicting ${model.target} in ${title}`), ...grid([["rows", rowsUsed(rows)], ...scores])],
    confusion && confusionTable(confusion),
  );
}
