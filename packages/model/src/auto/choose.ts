import { counted, list, type Notice, note, noticeOf, text } from "@shrinkfit/core";
import type { AnyFit } from "@shrinkfit/solvers";
import { familyFromOptions, familyKind } from "@shrinkfit/solvers/internal";
import type { Table } from "@shrinkfit/tables";
import type { ColumnState, ShapeState } from "@shrinkfit/transforms/internal";
import type { Measure, MeasureName, Split } from "@shrinkfit/validation";
import { resolveMeasure } from "@shrinkfit/validation/internal";
import { assignRoles } from "../data/roles.js";
import type { MemoryStudy, MemoryTrial } from "../fitting/in-memory.js";
import { type Recipe, traitsOf } from "../fitting/recipe.js";
import { type Folds, makeFolds } from "../fitting/splits.js";
import { studyTable } from "../fitting/study.js";
import { listSettings } from "../options/settings.js";
import { validationAt } from "../tuning/assessment.js";
import { choose } from "../tuning/choose.js";
import type { Choice } from "../tuning/trial.js";
import type { ModelOptions } from "../types/options.js";
import { assessStages } from "./assess.js";
import { type Contender, isClearlyBetter } from "./compare.js";
import { type Grown, grow, LOG_LINK } from "./grow.js";
import { STEADY_ERROR } from "./steady.js";
import { widened } from "./widen.js";

export interface Chosen {
  study: MemoryStudy;
  choice: Choice<MemoryTrial>;
}

// With fewer rows than this, no fold could tell a curve from chance.
const LEAST_ROWS = 30;
// The search holds out about so many rows, or all if there are fewer.
const SEARCH_ROWS = 500;
// In standard errors: what a model must gain on an intercept alone to count as more than chance.
const CLEAR_SIGNAL = 2;
// With more rows for each term than this, it makes no difference how a straight line is shrunk.
const ROWS_PER_TERM = 20;
const RIDGE_LIKE = { penalty: "elastic-net", l1Ratio: 0.1 } as const;

const foldsFor = (rows: number): number => (rows < 3000 ? 5 : 3);
const isPenaltyOpen = ({ penalty, l1Ratio, relax, lambda, lambdas }: ModelOptions): boolean =>
  [penalty, l1Ratio, relax, lambda, lambdas].every((given) => given === undefined);
const contender = (choice: Choice): Contender => ({
  choice,
  family: choice.tuned?.assessment.path?.family as AnyFit["family"],
});

/** Each fold costs several fits, so there are fewer than in a plain fit, unless the user chose them. */
function withFewerFolds({ plan, data }: MemoryStudy, options: ModelOptions): { options: ModelOptions; folds: Folds } {
  const usual = makeFolds(plan, data, options);
  const folds = foldsFor(data.sample.rows);
  if (options.folds !== undefined || usual.splits.length <= folds || plan.roles.time !== undefined)
    return { options, folds: usual };
  return { options: { ...options, folds }, folds: makeFolds(plan, data, { ...options, folds }) };
}

/** The last splits, since in time order those have the most training rows. */
function searchSplits(splits: readonly Split[]): Split[] {
  const wanted = Math.ceil(SEARCH_ROWS / splits[splits.length - 1].test.length);
  return splits.toReversed().slice(0, wanted);
}

/** The study of a plain fit, unless it would have no column to use. */
function plainStudy(table: Table, options: ModelOptions): MemoryStudy | undefined {
  try {
    return studyTable(table, options);
  } catch (error) {
    if (noticeOf(error).code === "no-features") return undefined;
    throw error;
  }
}

/** The plain fit, or one that is shrunk more like ridge if that is clearly better. */
async function bestLine(study: MemoryStudy, options: ModelOptions, measure: Measure): Promise<Choice<MemoryTrial>> {
  const plain = await choose(study, options);
  const { plan } = study;
  if (!isPenaltyOpen(options) || plan.rows.used > ROWS_PER_TERM * plan.features.length) return plain;
  const other = await choose(study, { ...options, ...RIDGE_LIKE });
  return isClearlyBetter(contender(other), contender(plain), measure) ? other : plain;
}

function recipeOf({ task }: Grown, options: ModelOptions): Recipe {
  const { recipe } = task.terms;
  const isLogged = task.options.family === LOG_LINK && recipe.plan.target.family !== LOG_LINK;
  const target = isLogged ? ({ ...recipe.plan.target, family: LOG_LINK } as const) : recipe.plan.target;
  const familyReason = isLogged ? "for its log link: effects multiply" : recipe.plan.familyReason;
  // These notes advise what has been tried by now.
  const notices = recipe.plan.notices.filter(
    ({ code }) => code !== "may-be-codes" && !(isLogged && code === "other-family"),
  );
  const measure = isLogged && (options.measure ?? "deviance") === "deviance" ? "mse" : options.measure;
  return {
    ...recipe,
    plan: { ...recipe.plan, target, familyReason, notices },
    setting: isPenaltyOpen(options) && task.family.traits.curved ? recipe.setting : listSettings(options)[0],
    options: { ...options, measure },
  };
}

function summaryOf({ stages, codes }: Grown, { trial: { recipe } }: Choice): string {
  const countOf = (test: (state: ColumnState) => boolean): number =>
    new Set(recipe.plan.columns.filter(test).map(({ name }) => name)).size;
  const hasAxes = (count: number) => (state: ColumnState) => (state as Partial<ShapeState>).axes?.length === count;
  const counts: [count: number, one: string, many?: string][] = [
    [countOf(hasAxes(1)), "curve"],
    [countOf(hasAxes(2)), "pair"],
    [countOf(({ type }) => type === "text"), "text"],
    [codes.length, "column of codes", "columns of codes"],
  ];
  const found = counts.filter(([count]) => count > 0).map((each) => counted(...each));
  const shrinkage = stages.length > 1 ? "shrunk between ridge and the lasso" : "shrunk as by ridge";
  return [...found, ...(traitsOf(recipe).quadratic ? [shrinkage] : [])].join(", ");
}

function noticesOf(wide: ModelOptions, codes: readonly string[]): Notice[] {
  const [column] = wide.timeColumn === undefined && wide.foldColumn === undefined ? (wide.calendar ?? []) : [];
  const notices = [];
  if (codes.length > 0) {
    notices.push(
      note(
        "codes",
        text`Took the integers of ${list(codes.map((name) => ({ column: name })))} as codes, and not as amounts.`,
      ),
    );
  }
  if (column !== undefined) {
    const forecast = { option: "timeColumn", value: column };
    notices.push(
      note(
        "no-forecast",
        text`The error is that of rows from among these dates. To score a forecast, use ${forecast}.`,
      ),
    );
  }
  return notices;
}

function hasClearSignal({ tuned }: Choice): boolean {
  if (!tuned) return false;
  const { mean, indexMin, baseline, gainError = 0, higherIsBetter } = tuned.assessment.curve;
  return (higherIsBetter ? -1 : 1) * (baseline.mean - mean[indexMin]) > CLEAR_SIGNAL * gainError;
}

const scoreOf = ({ tuned }: Choice) => tuned && validationAt(tuned.assessment, tuned.index).score;

/** Chooses curves, pairs, calendars, words, codes, the link and the shrinkage; or the straight line, if they are not clearly better. */
export async function chooseAutomatically(table: Table, given: ModelOptions): Promise<Chosen> {
  const wide = widened(table, given);
  const study = studyTable(table, wide);
  const plain = plainStudy(table, given);
  const { options, folds } = withFewerFolds(study, wide);
  const { family: name } = study.plan.target;
  const { traits, measures } = familyKind(name);
  const measure =
    traits.quadratic && !study.plan.target.several ? STEADY_ERROR : resolveMeasure(measures[0] as MeasureName);
  const stayStraight = async (straight: MemoryStudy, reason: string): Promise<Chosen> => {
    const choice = await bestLine(straight, given, measure);
    const auto = {
      summary: `a straight line, since ${reason}`,
      straightLine: scoreOf(choice),
      notices: noticesOf(wide, []),
    };
    return { study: straight, choice: { ...choice, auto } };
  };
  if (plain && study.plan.rows.used < LEAST_ROWS) return stayStraight(plain, "the rows are too few for more");

  // A text or a date with gaps may cost rows that the plain fit keeps, and then the two cannot be compared.
  const line =
    plain?.plan.rows.used === study.plan.rows.used
      ? await choose(plain, { ...given, folds: options.folds, criterion: "cv" })
      : undefined;
  const family = line ? contender(line).family : familyFromOptions(name, given);
  const { requests } = assignRoles(table, given);
  const grown = await grow({ table, study, options, requests, family, splits: searchSplits(folds.splits), measure });
  const choice = await assessStages(grown.task, grown.stages, {
    recipe: recipeOf(grown, options),
    folds,
    report: (progress) => given.onProgress?.({ stage: "cross-validating curves and pairs", ...progress }),
  });
  const shaped = { choice, family: grown.task.options.family ?? family };
  if (plain && line && !(hasClearSignal(choice) && isClearlyBetter(shaped, contender(line), measure))) {
    return stayStraight(plain, "curves and pairs were not clearly better");
  }
  const auto = {
    summary: summaryOf(grown, choice),
    straightLine: line && scoreOf(line),
    notices: noticesOf(wide, grown.codes),
  };
  return { study, choice: { ...choice, auto } };
}
