import { failure, text } from "@shrinkfit/core";
import { range } from "@shrinkfit/linalg/internal";
import type { AnyFit } from "@shrinkfit/solvers";
import {
  checkProblem,
  checkSettings,
  checkWidth,
  type FeatureMap,
  familyKind,
  optionsOfFamily,
  type PathData,
  predictLinks,
  toPath,
  unknownParameters,
} from "@shrinkfit/solvers/internal";
import { finalRequest } from "@shrinkfit/validation/internal";
import { checkBlends, StreamedFolds } from "@shrinkfit/validation/stream";
import { refuseRawExposure } from "../data/exposure.js";
import { type Observations, someOf, targetOf } from "../data/observations.js";
import { layOut } from "../features/layout.js";
import { addSpreads, learnColumns } from "../features/learn.js";
import { strainedColumn, termMap } from "../features/term-map.js";
import { lastFit, strengthAt } from "../fitting/final.js";
import { termwiseOptions } from "../fitting/penalties.js";
import { jobOptions, type Learned, makeJob, modelMatrix, solverOptions } from "../fitting/prepare.js";
import { blendsOf, extrapolates, type Recipe } from "../fitting/recipe.js";
import { smearingFactor, trendOf } from "../result/smearing.js";
import { assessmentOf } from "../tuning/assessment.js";
import { beyondNotices } from "../tuning/cross-validate.js";
import type { Study, Trial } from "../tuning/trial.js";
import type { MeasureName } from "../types/options.js";
import { aroundCopies, type Folding } from "./copies.js";
import type { TableSummary } from "./passes.js";
import { observeKept } from "./reservoir.js";
import { type Encoding, familyOf, responseIn } from "./rows.js";
import type { Surveyed } from "./study.js";
import type { Passes } from "./tasks.js";

/** Past this factor, a change of basis leaves the moments too few digits. */
const MOST_AMPLIFICATION = 1e5;
// Dense kernels are several times faster per entry.
const SPARSE_BELOW = 0.15;

function accurateMap(recipe: Recipe, from: Learned, to: Learned): FeatureMap {
  const strained = strainedColumn(recipe, from.columns, to.columns, MOST_AMPLIFICATION);
  if (!strained) return termMap(recipe, from.columns, to.columns);
  const remedies = text`a lower ${{ option: "degree" }}, or ${{ option: "basis", value: "monomial" }}`;
  throw failure(
    "cannot-stream",
    text`column ${{ column: strained.name }} has values so far from the rest that its higher terms cannot be streamed accurately; use ${remedies}`,
    RangeError,
  );
}

/** The encoding in which the rows are summarized: the fill values and ranges of all rows, whatever the penalty. */
function provisional({ plan, layout }: Recipe): Learned {
  const columns = plan.columns.map((state, j) =>
    layout.curved[j] ? { ...state, axis: { basis: layout.basis, range: state.range ?? [0, 0] } } : state,
  );
  return { columns, kept: layout.terms.map((_, k) => k) };
}

/** The η of each row of the sample, from the fold that held it out. */
function heldOutLinks(
  recipe: Recipe,
  sample: Observations,
  foldOf: Int32Array,
  fits: [Learned, PathData["solutions"][0]][],
): Float64Array {
  const count = foldOf.length;
  const links = new Float64Array(count * familyOf(recipe).classes).fill(Number.NaN);
  fits.forEach(([learned, solution], fold) => {
    const rows = range(count).filter((row) => foldOf[row] === fold);
    if (rows.length === 0) return;
    const held = someOf(sample, rows);
    const x = modelMatrix(recipe, learned, held.sample);
    predictLinks([solution], x, responseIn(recipe, held).offset)[0].forEach((link, at) => {
      links[Math.floor(at / rows.length) * count + rows[at % rows.length]] = link;
    });
  });
  return links;
}

/** A sample may lack a rare class, or hold no count above 0. */
function canFit({ plan: { target } }: Recipe, { y }: Observations): boolean {
  return new Set(y).size >= (target.labels?.length ?? (familyKind(target.family).link === "identity" ? 1 : 2));
}

function streamedTrial(
  passes: Passes,
  encoding: Encoding,
  { parts, spreads, kept }: TableSummary,
  { description, notices }: Folding,
): Trial {
  const { recipe } = encoding;
  const base = provisional(recipe);
  const learnWithout = (fold: number): Learned => ({
    ...base,
    columns: learnColumns(recipe, spreads.filter((_, part) => part !== fold).reduce(addSpreads, new Map())),
  });
  const learned = learnWithout(-1);
  const ofFolds = parts.slice(1).map((_, fold) => learnWithout(fold));
  const termwise = termwiseOptions(recipe, base.kept);
  const settings = checkSettings({ ...solverOptions(recipe), ...termwise, signal: passes.signal }, base.kept.length);
  let beyond = 0;
  const folds = new StreamedFolds(
    {
      family: familyOf(recipe),
      labels: recipe.plan.target.labels?.map((_, code) => code),
      parts,
      mapOf: spreads[0].size > 0 ? (fold) => accurateMap(recipe, base, ofFolds[fold] ?? learned) : undefined,
      trainingOnly: recipe.layout.curved.includes(true) && !extrapolates(recipe),
      probe: (probes) => passes.run("probe", { ...encoding, learned: base, probes }),
      async score(scores) {
        const found = await passes.run("score", { ...encoding, ofFolds, scores });
        beyond = found.beyond;
        return found.scores;
      },
    },
    settings,
  );
  const sample = observeKept(encoding, kept);
  refuseRawExposure(recipe.plan, sample);
  const smear = async (fit: AnyFit): Promise<number> => {
    const trend = trendOf(await passes.run("smear", { ...encoding, learned, fit }));
    return smearingFactor(await passes.run("smear", { ...encoding, learned, fit, trend }));
  };
  return {
    recipe,
    learned,
    sample,
    places: kept.map(({ position }) => position),
    job: canFit(recipe, sample)
      ? { recipe, data: sample, prepared: { ...learned, x: modelMatrix(recipe, learned, sample.sample), termwise } }
      : undefined,
    moments: () => ({
      means: folds.moments.means,
      sds: base.kept.map((j) => Math.sqrt(folds.moments.covariance(j, j))),
    }),
    async assess(lambdas) {
      const { measure = familyKind(recipe.plan.target.family).measures[0] as MeasureName } = recipe.options;
      const blends = checkBlends(blendsOf(recipe), settings);
      const { curve, foldPaths } = await folds.validate<AnyFit>({ lambdas, blends, measure });
      const foldOf = Int32Array.from(kept, ({ fold }) => fold);
      const outOfFold = (index: number): Float64Array =>
        heldOutLinks(
          recipe,
          sample,
          foldOf,
          foldPaths.map(({ solutions }, fold) => [ofFolds[fold], solutions[index]]),
        );
      return assessmentOf(curve, recipe, description, {
        outOfFold,
        foldOf,
        notices: [...notices, ...beyondNotices(recipe, beyond)],
      });
    },
    async fit(point) {
      const strength = strengthAt(recipe, point);
      const fit = lastFit(await folds.fitAll(finalRequest(settings, strength)));
      return { fit, relax: strength.relax, smearing: recipe.plan.target.log ? await smear(fit) : undefined };
    },
    path: async () => toPath<AnyFit>((await folds.fitAll({}))[0]),
  };
}

/** Rows that are read again for each degree. One pass serves every penalty at that degree. */
export function streamedStudy(passes: Passes, surveyed: Surveyed): Study {
  const { source, plan, selection } = surveyed;
  let { division } = surveyed;
  let folding: Folding = { description: surveyed.description, notices: [] };
  /** Those of the family that the sample gave. */
  let parameters: object | undefined;
  let latest: { degree: number; summary: TableSummary } | undefined;
  return {
    source,
    plan,
    recipes: (settings, options) =>
      settings.map((setting) => {
        const layout = layOut(plan, setting.degree, options);
        const storage = layout.density < SPARSE_BELOW ? "sparse" : "dense";
        // A recipe is posted to wherever the rows are, which a function or a signal cannot be.
        const recipe: Recipe = {
          plan,
          setting,
          layout,
          storage,
          options: { ...options, signal: undefined, onProgress: undefined },
        };
        checkWidth(layout.terms.length, familyOf(recipe).classes, division.folds + 1);
        return recipe;
      }),
    async trial(recipe) {
      const { degree } = recipe.setting;
      const summarize = async (): Promise<TableSummary> => {
        const summary = await passes.run("summarize", { selection, division, recipe, learned: provisional(recipe) });
        summary.kept.sort((a, b) => a.position - b.position);
        return summary;
      };
      if (latest?.degree !== degree) {
        const isFirst = !latest;
        latest = { degree, summary: await summarize() };
        const around = isFirst && aroundCopies({ selection, division, recipe }, latest.summary.kept);
        if (around) {
          ({ division, folding } = around);
          latest.summary = await summarize();
        }
      }
      if (!parameters && unknownParameters(solverOptions(recipe).family).length > 0) {
        const job = makeJob(recipe, observeKept({ selection, division, recipe }, latest.summary.kept));
        parameters = optionsOfFamily(checkProblem(job.prepared.x, targetOf(job.data), jobOptions(job)).rows.family);
      }
      const settled = { ...recipe, options: { ...recipe.options, ...parameters } };
      return streamedTrial(passes, { selection, division, recipe: settled }, latest.summary, folding);
    },
  };
}
