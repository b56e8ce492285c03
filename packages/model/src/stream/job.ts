import { range } from "@shrinkfit/linalg";
import { type AnyFit, checkSettings, type PathData, predictLinks, type Settings, toFit } from "@shrinkfit/solvers";
import type { FeatureMap } from "@shrinkfit/solvers/stream";
import { checkWidth } from "@shrinkfit/solvers/stream";
import { quote } from "@shrinkfit/tables";
import { checkBlends, StreamedFolds } from "@shrinkfit/validation/stream";
import { type Observations, someOf } from "../data/observations.js";
import { layOut } from "../features/layout.js";
import { strainedColumn, termMap } from "../features/term-map.js";
import { termwiseOptions } from "../fitting/penalties.js";
import { type Learned, modelMatrix, solverOptions } from "../fitting/prepare.js";
import { blendsOf, extrapolates, type Recipe } from "../fitting/recipe.js";
import { gridOf, type Setting } from "../options/settings.js";
import { smearingFactor, trendOf } from "../result/smearing.js";
import { type Assessment, assessmentOf } from "../tuning/assessment.js";
import { beyondNotes } from "../tuning/cross-validate.js";
import type { ModelOptions } from "../types/options.js";
import type { TableSummary } from "./passes.js";
import { observeKept } from "./reservoir.js";
import { type Encoding, familyOf, responseIn } from "./rows.js";
import { forNewFiles, learnFromSpreads, provisional } from "./spreads.js";
import type { Study } from "./study.js";
import type { Passes } from "./tasks.js";

/** Past this factor, a change of basis leaves the moments too few digits. */
const MOST_AMPLIFICATION = 1e5;

function accurateMap(recipe: Recipe, from: Learned, to: Learned): FeatureMap {
  const strained = strainedColumn(recipe, from.columns, to.columns, MOST_AMPLIFICATION);
  if (!strained) return termMap(recipe, from.columns, to.columns);
  throw new RangeError(
    `column ${quote(strained.name)} has values so far from the rest that its higher terms cannot be streamed accurately; use a lower \`degree\`, or \`basis: monomial\``,
  );
}

// Dense kernels are several times faster per entry.
const SPARSE_BELOW = 0.15;

/** Refuses too many terms, before any is summed. */
export function streamedRecipe({ plan, division }: Study, setting: Setting, options: ModelOptions): Recipe {
  const layout = layOut(plan, setting.degree, options);
  const recipe: Recipe = {
    plan,
    setting,
    layout,
    storage: layout.density < SPARSE_BELOW ? "sparse" : "dense",
    options,
  };
  checkWidth(layout.terms.length, familyOf(recipe).classes, division.folds + 1);
  return recipe;
}

function encodingOf({ selection, division }: Study, recipe: Recipe): Encoding {
  const options = { ...recipe.options, signal: undefined, onProgress: undefined };
  return { selection, division, recipe: { ...recipe, options } };
}

/** One pass. What it finds serves every penalty at this degree. */
export async function summarizeTerms(passes: Passes, study: Study, recipe: Recipe): Promise<TableSummary> {
  const summary = await passes.run("summarize", {
    ...encodingOf(study, recipe),
    learned: provisional(recipe, study.findings),
  });
  summary.kept.sort((a, b) => a.position - b.position);
  return summary;
}

/** One setting on summarized rows. */
export class StreamedJob {
  readonly folds: StreamedFolds;
  /** What is learned from all rows. */
  readonly learned: Learned;
  /** The rows that were kept whole. */
  readonly sample: Observations;
  readonly #passes: Passes;
  readonly #encoding: Encoding;
  readonly #settings: Settings;
  readonly #ofFolds: Learned[];
  #beyond = 0;

  constructor(
    passes: Passes,
    readonly study: Study,
    readonly recipe: Recipe,
    readonly summary: TableSummary,
  ) {
    const { parts, spreads, kept } = summary;
    const encoding = encodingOf(study, recipe);
    const base = provisional(recipe, study.findings);
    const whole = learnFromSpreads(recipe, base, spreads, -1);
    const ofFolds = parts.slice(1).map((_, fold) => learnFromSpreads(recipe, base, spreads, fold));
    [this.#passes, this.#encoding, this.#ofFolds] = [passes, encoding, ofFolds];
    this.#settings = checkSettings(
      { ...solverOptions(recipe), ...termwiseOptions(recipe, base.kept) },
      base.kept.length,
    );
    this.folds = new StreamedFolds(
      {
        family: familyOf(recipe),
        labels: recipe.plan.target.labels?.map((_, code) => code),
        parts,
        mapOf: spreads.size > 0 ? (fold) => accurateMap(recipe, base, ofFolds[fold] ?? whole) : undefined,
        trainingOnly: recipe.layout.curved.includes(true) && !extrapolates(recipe),
        probe: (probes) => passes.run("probe", { ...encoding, learned: base, probes }),
        score: async (scores) => {
          const found = await passes.run("score", { ...encoding, ofFolds, scores });
          this.#beyond = found.beyond;
          return found.scores;
        },
      },
      this.#settings,
    );
    this.learned = forNewFiles(recipe, whole, spreads, this.folds.moments);
    this.sample = observeKept(encoding, kept);
  }

  /** The η of each kept row, from the fold that held it out. */
  #outOfFold(paths: readonly PathData[], index: number): Float64Array {
    const { recipe, sample, summary } = this;
    const { classes } = familyOf(recipe);
    const links = new Float64Array(sample.y.length * classes).fill(Number.NaN);
    paths.forEach(({ solutions }, fold) => {
      const rows = range(sample.y.length).filter((row) => summary.kept[row].fold === fold);
      if (rows.length === 0) return;
      const held = someOf(sample, rows);
      const x = modelMatrix(recipe, this.#ofFolds[fold], held.sample);
      predictLinks([solutions[index]], x, responseIn(recipe, held).offset)[0].forEach((link, at) => {
        links[Math.floor(at / rows.length) * sample.y.length + rows[at % rows.length]] = link;
      });
    });
    return links;
  }

  async assess(): Promise<Assessment> {
    const { recipe, folds } = this;
    const { budget, measure = "deviance" } = recipe.options;
    const lambdas = budget === undefined ? gridOf(recipe.options) : [(await this.finalFit()).lambda];
    const blends = checkBlends(blendsOf(recipe), this.#settings);
    const { curve, foldPaths } = await folds.validate<AnyFit>({ lambdas, blends, measure });
    return {
      ...assessmentOf(curve, recipe, this.study.description),
      outOfFold: (index) => this.#outOfFold(foldPaths, index),
      notes: beyondNotes(recipe, this.#beyond),
    };
  }

  /** The polished fit at the given λ or budget, or at a point of an assessed curve. */
  async finalFit(tuned?: { assessment: Assessment; index: number }): Promise<AnyFit> {
    const { budget, relax = 1, lambda: given = 0 } = this.recipe.options;
    const grid = tuned?.assessment.curve.grid ?? [];
    const lambda = tuned ? grid[tuned.index] : given;
    // A concave penalty has many minima. The one that was assessed is at the end of the same walk.
    const lambdas = [...(this.#settings.penalty.concavity ? grid.filter((earlier) => earlier > lambda) : []), lambda];
    const blends = this.recipe.setting.penalty === "relaxed-lasso" ? [tuned?.assessment.relax ?? relax] : undefined;
    const [path] = await this.folds.fitAll({
      ...(budget === undefined ? { lambdas } : { budget }),
      blends,
      polish: true,
    });
    return toFit(path, path.solutions[path.solutions.length - 1]);
  }

  /** Duan's factor, in one pass. */
  async smearing(fit: AnyFit): Promise<number> {
    const request = { ...this.#encoding, learned: this.learned, fit };
    const trend = trendOf(await this.#passes.run("smear", request));
    return smearingFactor(await this.#passes.run("smear", { ...request, trend }));
  }
}
