import type { Fitted } from "../commands/training.js";
import type { NamedColumn } from "./rows.js";

/** Each held-out row's number in its file, its target, and what the model of its fold predicted. */
export function outOfFoldColumns({ result: { outOfFold, model }, rowNumbers }: Fitted): NamedColumn[] {
  if (!outOfFold) throw new Error("--out-of-fold needs held-out rows, but this fit has none; give --folds");
  if (!rowNumbers) throw new Error("--out-of-fold needs one file that fits in memory");
  const { rows, observed, predicted } = outOfFold;
  const row: NamedColumn = ["row", Array.from(rows, (position) => rowNumbers[position])];
  const { labels } = model;
  if (!labels) return [row, ["observed", observed], ["prediction", predicted]];
  const { length } = rows;
  const probabilities =
    predicted.length === length
      ? [predicted.map((p) => 1 - p), predicted]
      : labels.map((_, c) => predicted.subarray(c * length, (c + 1) * length));
  return [
    row,
    ["observed", Array.from(observed, (c) => labels[c])],
    ...probabilities.map((values, c): NamedColumn => [`probability=${labels[c]}`, values]),
  ];
}
