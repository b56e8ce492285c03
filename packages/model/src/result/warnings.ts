import { list, type Notice, text, warning } from "@shrinkfit/core";
import { selectColumns } from "@shrinkfit/linalg";
import { ridge } from "@shrinkfit/regularizers";
import { type AnyFit, fit } from "@shrinkfit/solvers";
import { fitOptions, type Job, nullLoss } from "../fitting/prepare.js";
import type { Term, Validation } from "../types/result.js";

const LEAKING_COLUMNS = 3;
/** A model that leaves more of the deviance than this is not looked at for a leak. */
const SUSPICIOUS = 0.03;

export function validationWarnings(validation: Validation, labels?: readonly unknown[]): Notice[] {
  const { measure, mean, standardError, baseline, higherIsBetter, indexMin, atEdge, parameter } = validation;
  // With classes of one size, the commonest in training is the rarest held out, so an intercept does worse than a guess.
  const guess = labels && measure === "misclassification" ? 1 - 1 / labels.length : Number.POSITIVE_INFINITY;
  const gain = higherIsBetter ? mean[indexMin] - baseline.mean : Math.min(baseline.mean, guess) - mean[indexMin];
  const warnings = [];
  if (gain <= standardError[indexMin]) {
    const margin = standardError[indexMin] > 0 ? "within one standard error of" : "no better than";
    const cause = mean.length > 1 ? "there may be no signal" : "there may be no signal, or this setting may not suit";
    warnings.push(warning("no-signal", `The model is ${margin} an intercept alone: ${cause}.`));
  } else if (mean.length > 1 && atEdge) {
    warnings.push(
      warning(
        "edge-of-grid",
        `The best ${parameter === "size" ? "size" : "λ"} is at the edge of the grid; a better one may lie beyond.`,
      ),
    );
  }
  return warnings;
}

/** Says so if the one, two or three most important columns explain over 99% of the deviance by themselves. */
export function leakWarnings(job: Job, final: AnyFit, terms: readonly Term[], validation?: Validation): Notice[] {
  const { recipe, data, prepared } = job;
  const { plan, layout } = recipe;
  const heldOut = validation && ["mse", "deviance"].includes(validation.measure) && validation.grid.length > 1;
  if (heldOut && validation.mean[validation.indexMin] > SUSPICIOUS * validation.baseline.mean) return [];
  const total = nullLoss(job, final.family);
  if (!(total > 0) || (!heldOut && final.loss > SUSPICIOUS * total)) return [];
  const columnsOf = prepared.kept.map((k) => layout.terms[k].map(([j]) => plan.features[j].column));
  const importance = new Map<number, number>();
  terms.forEach((term, j) => {
    if (term.importance === 0) return;
    for (const column of columnsOf[j]) importance.set(column, (importance.get(column) ?? 0) + term.importance);
  });
  const ranked = [...importance].sort(([, a], [, b]) => b - a).map(([column]) => column);
  for (let count = 1; count <= Math.min(LEAKING_COLUMNS, ranked.length); count++) {
    const few = ranked.slice(0, count);
    const positions = columnsOf.flatMap((columns, j) => (columns.every((column) => few.includes(column)) ? [j] : []));
    if (positions.length === 0) continue;
    // A trace of ridge keeps the fit finite when the columns separate the classes.
    const options = {
      ...fitOptions(recipe, data),
      family: final.family,
      penalty: ridge(),
      standardize: true,
      lambda: 1e-6,
    };
    if (fit(selectColumns(prepared.x, positions), data.y, options).loss >= 0.01 * total) continue;
    const names = list(few.map((j) => ({ column: plan.columns[j].name })));
    return [
      warning(
        "leak",
        text`${names} alone explain${count === 1 ? "s" : ""} over 99% of the target. If that is unexpected, there may be a leak.`,
      ),
    ];
  }
  return [];
}
