import type { FamilyInput } from "@shrinkfit/solvers";
import { familyKind } from "@shrinkfit/solvers/internal";
import type { Table } from "@shrinkfit/tables";
import type { Measure, Split } from "@shrinkfit/validation";
import { pacer } from "@shrinkfit/validation/internal";
import type { Roles } from "../data/roles.js";
import type { MemoryStudy } from "../fitting/in-memory.js";
import { studyTable } from "../fitting/study.js";
import type { ModelOptions } from "../types/options.js";
import { likelyCodes } from "./codes.js";
import { nextStage, type Stage, taskOf } from "./search.js";
import { LATER_STAGES, type Task } from "./stages.js";
import { listTerms } from "./terms.js";

/** The stages that paid, and what they were fitted to. */
export interface Grown {
  task: Task;
  stages: Stage[];
  /** The integer columns that were taken as categories. */
  codes: string[];
}

export interface Growing {
  table: Table;
  study: MemoryStudy;
  options: ModelOptions;
  /** What the user named. */
  requests: Roles["requests"];
  family: FamilyInput;
  splits: readonly Split[];
  measure: Measure;
}

/** The Poisson loss gives the mean under a log link whatever the noise, and weighs rows nearly as squared error does. */
export const LOG_LINK = "poisson";
// The share of the error that the log link must save.
const WORTH_A_LOG = 0.01;
// The share of what has been gained, or of the error that is left, that a later stage must add, or a simpler one may lose.
const WORTH_A_STAGE = 0.005;

/** Whether the link is open to choice: the target is an amount, and nothing that the user gave is in its units. */
function mayTakeLog({ plan: { target }, data }: MemoryStudy, options: ModelOptions): boolean {
  const { family, offset, lambda, lambdas, lower, upper, intercept } = options;
  const isFixed =
    [family, offset, lambda, lambdas, lower, upper].some((given) => given !== undefined) || intercept === false;
  const isPlain = familyKind(target.family).traits.quadratic && !target.log && !target.several;
  return isPlain && !isFixed && data.y.every((value) => value >= 0) && data.y.some((value) => value > 0);
}

const pairCount = ({ pilots }: Stage): number => pilots[0].prior.filter(({ inputs }) => inputs.length > 1).length;

/** Fits curves, then pairs, then fewer of both, and keeps what the held-out rows of some splits speak for. */
export async function grow({ table, study, options, requests, family, splits, measure }: Growing): Promise<Grown> {
  const pace = pacer();
  let done = 0;
  const extended = async (grown: Grown, like?: Grown): Promise<Grown> => {
    options.onProgress?.({ stage: "looking for curves and pairs", done: Math.min(done++, 4), total: 5 });
    await pace();
    return {
      ...grown,
      stages: [...grown.stages, nextStage(grown.task, grown.stages, { splits, measure, near: like && lastOf(like) })],
    };
  };
  const lastOf = ({ stages }: Grown): Stage => stages[stages.length - 1];
  const termsOf = ({ plan, data }: MemoryStudy) => listTerms(plan, data, options, requests);

  let best = await extended({ task: taskOf(termsOf(study), family), stages: [], codes: [] });
  const codes = likelyCodes(best.task, lastOf(best).pilots[0]);
  if (codes.length > 0) {
    const recoded = studyTable(table, { ...options, categorical: [...(options.categorical ?? []), ...codes] });
    const coded = await extended({ task: taskOf(termsOf(recoded), family), stages: [], codes }, best);
    if (lastOf(coded).score <= lastOf(best).score) best = coded;
  }
  if (mayTakeLog(study, options)) {
    const logged = await extended({ ...best, task: taskOf(best.task.terms, LOG_LINK), stages: [] }, best);
    if (lastOf(logged).score < (1 - WORTH_A_LOG) * lastOf(best).score) best = logged;
  }
  for (let grown = best; grown.stages.length <= LATER_STAGES.length; ) {
    grown = await extended(grown);
    const { score, left } = lastOf(best);
    const margin = WORTH_A_STAGE * score * Math.min(1, Math.abs(1 / left - 1));
    const isSimpler = pairCount(lastOf(grown)) < pairCount(lastOf(best));
    if (lastOf(grown).score < score + (isSimpler ? margin : -margin)) best = grown;
  }
  return best;
}
