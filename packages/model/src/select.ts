import { checkOptions, note, sentences } from "@shrinkfit/core";
import type { AnyFit } from "@shrinkfit/solvers";
import { fitPath } from "@shrinkfit/solvers";
import type { TableData } from "@shrinkfit/tables";
import { noticesOf } from "@shrinkfit/tables/internal";
import { rankScores } from "@shrinkfit/transforms";
import { backwardSelection, forwardSelection, type Stepwise, stabilitySelection } from "@shrinkfit/validation";
import { entryLambdas } from "@shrinkfit/validation/internal";
import { targetOf } from "./data/observations.js";
import { tableFor } from "./data/table.js";
import { type Job, jobOptions, scoreTerms } from "./fitting/prepare.js";
import { copiesIn, DEFAULT_SEED, makeFolds, unitsOf } from "./fitting/splits.js";
import { studyTable } from "./fitting/study.js";
import { asksForFolds, checkSelection } from "./options/conflicts.js";
import { MODEL_OPTIONS, SELECTION_OPTIONS } from "./options/index.js";
import { equationsOf } from "./result/assemble.js";
import type { Report } from "./tuning/assessment.js";
import { choose } from "./tuning/choose.js";
import type { SelectOptions } from "./types/options.js";
import type { RankedTerm, Selection } from "./types/result.js";
import { watching } from "./watch.js";
import { rounded } from "./words.js";

/** Each term's rank from 1, given the positions of the terms from the best on. */
function ranksOf(order: readonly number[]): Map<number, number> {
  return new Map(order.map((term, place) => [term, place + 1]));
}

function wrap(
  { recipe, data, prepared }: Job,
  family: AnyFit["family"],
  options: SelectOptions,
  onProgress: Report,
): Promise<Stepwise<AnyFit>> {
  const { intercept, seed = DEFAULT_SEED, measure, rule, threads, signal, maxFeatures } = options;
  const folds =
    asksForFolds(options) || copiesIn(recipe.plan, data, options)
      ? () => makeFolds(recipe.plan, data, options).splits
      : undefined;
  const shared = {
    family,
    weights: data.weights,
    offset: data.offset,
    intercept,
    folds,
    seed,
    measure,
    rule,
    threads,
    signal,
    onProgress,
  };
  return options.wrapper === "backward"
    ? backwardSelection(prepared.x, targetOf(data), shared)
    : forwardSelection(prepared.x, targetOf(data), { ...shared, maxFeatures });
}

async function rankTerms(rows: TableData, options: SelectOptions): Promise<Selection> {
  const table = await tableFor(rows, options);
  const study = studyTable(table, options);
  const { plan, data } = study;
  const {
    rankBy = plan.target.labels ? "information-gain" : "correlation",
    wrapper = "forward",
    resamples,
    seed = DEFAULT_SEED,
  } = options;
  const reporter =
    (stage: string): Report =>
    (progress) =>
      options.onProgress?.({ stage, ...progress });

  const choice = await choose(study, options);
  const { trial, tuned } = choice;
  const { job } = trial;
  const { x, kept } = job.prepared;
  const { fit } = trial.fit(choice);
  const given = { ...jobOptions(job), family: fit.family };
  const { path, curve } = tuned?.assessment ?? {};
  const entries = entryLambdas(path && path.lambdas.length > 1 ? path : fitPath(x, targetOf(data), given));
  const { coefficients } = equationsOf(fit);
  const selected = kept.map((_, j) => coefficients.some((values) => values[j] !== 0));
  // A λ that was given may lie between two of the path's, or below them all.
  const entersAt = entries.map((lambda, j) => (selected[j] && !(lambda >= fit.lambda) ? fit.lambda : lambda));

  const scores = scoreTerms(job.recipe, data, x, rankBy);
  const byFilter = rankScores(scores);
  const byEntry = byFilter.filter((j) => entersAt[j] >= 0).sort((a, b) => entersAt[b] - entersAt[a]);
  const stepwise =
    wrapper === "none" ? undefined : await wrap(job, fit.family, options, reporter(`${wrapper} selection`));
  // The λ with the least error keeps noise freely, so stability is judged at the sparser one.
  const lambda = curve && curve.grid.length > 1 ? curve.grid[curve.index1se] : fit.lambda;
  const groups = unitsOf(plan, data, options);
  const stability =
    resamples === 0 || lambda === 0
      ? undefined
      : await stabilitySelection(x, targetOf(data), {
          ...given,
          lambda,
          resamples,
          groups,
          seed,
          onProgress: reporter("resampling"),
        });

  const [filterRanks, entryRanks, stepRanks] = [byFilter, byEntry, stepwise?.order ?? []].map(ranksOf);
  const terms = [...new Set([...byEntry, ...byFilter])].map(
    (j): RankedTerm => ({
      name: job.recipe.layout.names[kept[j]],
      filter: { score: scores[j], rank: filterRanks.get(j) as number },
      wrapper: stepwise && {
        rank: stepRanks.get(j),
        selected: (stepRanks.get(j) ?? Infinity) <= stepwise.selected.length,
      },
      l1: { rank: entryRanks.get(j), entersAt: entryRanks.has(j) ? entersAt[j] : undefined, selected: selected[j] },
      stability: stability?.frequency[j],
    }),
  );
  const notices = [...noticesOf(table), ...plan.notices, ...(tuned?.assessment.notices ?? [])];
  if (stability)
    notices.push(
      note(
        "stability",
        `Stability is the share of fits to random halves of the ${groups ? "groups, stretches of time or distinct rows" : "rows"}, at λ = ${rounded(lambda)}, that keep a term.`,
      ),
    );
  return {
    filter: rankBy,
    wrapper,
    lambda: fit.lambda,
    rows: plan.rows,
    terms,
    notices,
    notes: sentences(notices, "note"),
  };
}

/** Ranks a table's terms by a filter, a wrapper and an L1 fit, side by side, and says how often each survives resampling. */
export async function selectFeatures(rows: TableData, options: SelectOptions): Promise<Selection> {
  checkOptions("selectFeatures", options, { ...MODEL_OPTIONS, ...SELECTION_OPTIONS.options });
  checkSelection(options);
  return watching(options, (watched) => rankTerms(rows, watched));
}
