import { range } from "@shrinkfit/linalg/internal";
import type { FamilyInput } from "@shrinkfit/solvers";
import { checkResponse, pickRows, selectResponse } from "@shrinkfit/solvers/internal";
import type { Measure } from "@shrinkfit/validation";
import { estimate, scoreLinks } from "@shrinkfit/validation/internal";
import { targetOf } from "../data/observations.js";
import type { Assessment } from "../tuning/assessment.js";
import type { Choice } from "../tuning/trial.js";

// Each fold's rows are dealt into groups, so that there are about this many differences to judge by.
const GROUPS = 30;
const LEAST_GROUP_ROWS = 5;

export interface Contender {
  choice: Choice;
  family: FamilyInput;
}

function groupsOf({ trial }: Choice, foldOf: Int32Array): Int32Array[] {
  const folds = 1 + foldOf.reduce((most, fold) => Math.max(most, fold));
  const { group, time } = trial.recipe.plan.roles;
  // Rows that belong together, or follow each other, are no independent evidence.
  const parts =
    (group ?? time) === undefined ? Math.ceil(Math.min(GROUPS, foldOf.length / LEAST_GROUP_ROWS) / folds) : 1;
  const groups = Array.from({ length: folds * parts }, (): number[] => []);
  for (const row of range(foldOf.length)) if (foldOf[row] >= 0) groups[foldOf[row] * parts + (row % parts)].push(row);
  return groups.filter((rows) => rows.length > 0).map((rows) => Int32Array.from(rows));
}

/** Whether one model's held-out error is below another's by more than the standard error of their difference. */
export function isClearlyBetter(one: Contender, other: Contender, measure: Measure): boolean {
  const groups = groupsOf(one.choice, one.choice.tuned?.assessment.foldOf as Int32Array);
  const [ones, others] = [one, other].map(({ choice: { trial, tuned }, family }) => {
    const { curve, outOfFold } = (tuned as { assessment: Required<Assessment> }).assessment;
    const { sample, weights } = trial.sample;
    const response = checkResponse(targetOf(trial.sample), sample.rows, { family, weights });
    const links = outOfFold(curve.indexMin);
    return groups.map((rows) =>
      scoreLinks([pickRows(links, sample.rows, rows)], selectResponse(response, rows), measure),
    );
  });
  const gains = ones.map(({ weight, values }, g) => ({
    weight,
    values: Float64Array.of(others[g].values[0] - values[0]),
  }));
  const { mean, standardError } = estimate(gains, 0);
  return mean > (standardError || 0);
}
