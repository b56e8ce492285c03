import { counted, note, text } from "@shrinkfit/core";
import { type Driven, drive } from "../driver.js";
import type { Plan } from "../features/plan.js";
import type { MemoryTrial } from "../fitting/in-memory.js";
import { traitsOf } from "../fitting/recipe.js";
import { listSettings } from "../options/settings.js";
import { keptTable } from "../stream/reservoir.js";
import type { Surveyed } from "../stream/study.js";
import { neededColumns } from "../stream/survey.js";
import type { Passes } from "../stream/tasks.js";
import { streamedStudy } from "../stream/trial.js";
import type { Assessment } from "../tuning/assessment.js";
import { choose } from "../tuning/choose.js";
import type { Choice, Trial } from "../tuning/trial.js";
import type { ModelOptions } from "../types/options.js";
import { chooseAutomatically } from "./choose.js";
import { highest } from "./screen.js";

const SAMPLE = { rows: 50_000, cells: 2_000_000 };
// A stream's time and memory grow with the square of its features.
const MOST_FEATURES = 1000;

/** The features that a fit to a sample used, for all the rows. More rows need less of the penalty. */
function planForAll(whole: Plan, choice: Choice<MemoryTrial>): Plan {
  const { recipe, job } = choice.trial;
  const { plan } = recipe;
  const coefficients = [choice.trial.fit(choice).fit.coefficients].flat();
  const { sds } = choice.trial.moments();
  const sizeOf = (j: number): number => sds[j] * Math.hypot(...coefficients.map((values) => values[j]));
  const used = new Set(highest([...plan.features.keys()], MOST_FEATURES, sizeOf).map(([j]) => j));
  const share = plan.rows.used / whole.rows.used;
  const factors = traitsOf(recipe).quadratic ? job.prepared.termwise.penaltyFactors : undefined;
  return {
    ...plan,
    roles: { ...whole.roles, categorical: plan.roles.categorical },
    rows: whole.rows,
    target: { ...whole.target, family: plan.target.family },
    features: plan.features.flatMap((feature, j) =>
      used.has(j) && sds[j] > 0 ? [{ ...feature, penaltyFactor: share * (factors?.[j] ?? 1) }] : [],
    ),
  };
}

/**
 * `auto` for rows that are not in memory. It chooses on a random sample, which also gives each curve and pair its shape.
 * All the rows then give the size of each, and the coefficients of the other terms.
 */
export async function driveOnSample(passes: Passes, surveyed: Surveyed, options: ModelOptions): Promise<Driven<Trial>> {
  const { plan, selection } = surveyed;
  const division = { ...surveyed.division, folds: 0, deal: undefined, byLabel: undefined };
  const unfolded = (own: Plan) => streamedStudy(passes, { ...surveyed, plan: own, division });
  const columns = neededColumns(plan.roles);
  const wanted = { columns, size: Math.min(SAMPLE.rows, SAMPLE.cells / columns.length) };
  const [recipe] = unfolded(plan).recipes(listSettings(options), options);
  const kept = await passes.run("sample", { selection, division, recipe, wanted });
  kept.sort((a, b) => a.position - b.position);
  const family = plan.target.labels ? plan.target.family : options.family;
  const { choice } = await chooseAutomatically(keptTable(selection, columns, kept), {
    ...options,
    family,
    drop: undefined,
  });

  const { trial: sampled, tuned, auto } = choice;
  const rows = counted(kept.length, "row");
  const said = note(
    "chose-on-sample",
    text`${{ option: "auto" }} chose on ${rows} drawn at random, and the error is theirs. All the rows were then fitted.`,
  );
  const notices = [...(auto?.notices ?? []), ...(kept.length < plan.rows.used ? [said] : [])];
  const isShaped = sampled.at !== undefined;
  if (!isShaped) {
    const line = { ...options, ...sampled.recipe.setting };
    const study = streamedStudy(passes, surveyed);
    return drive(study, line, {
      ...(await choose(study, line)),
      auto: auto && { ...auto, straightLine: undefined, notices },
    });
  }
  const study = unfolded(planForAll(plan, choice));
  const trial = await study.trial(study.recipes([sampled.recipe.setting], sampled.recipe.options)[0]);
  const { assessment, index } = tuned as { assessment: Assessment; index: number };
  const curve = { ...assessment.curve, description: `${assessment.curve.description} of ${rows}` };
  // A sample may lack a rare class, and its held-out predictions then say nothing of that.
  const hasEveryClass = sampled.recipe.plan.target.labels?.length === plan.target.labels?.length;
  const places = kept.map(({ position }) => position);
  return drive(study, options, {
    trial: hasEveryClass ? { ...trial, sample: sampled.sample, places } : trial,
    tuned: { index, assessment: { ...assessment, curve, outOfFold: hasEveryClass ? assessment.outOfFold : undefined } },
    auto: auto && { ...auto, notices },
  });
}
