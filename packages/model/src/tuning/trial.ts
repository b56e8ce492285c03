import type { Notice } from "@shrinkfit/core";
import type { AnyFit, Path } from "@shrinkfit/solvers";
import type { Observations } from "../data/observations.js";
import type { Plan } from "../features/plan.js";
import type { Final } from "../fitting/final.js";
import type { Job, Learned } from "../fitting/prepare.js";
import type { Recipe } from "../fitting/recipe.js";
import type { Setting } from "../options/settings.js";
import type { Source } from "../result/assemble.js";
import type { ModelOptions } from "../types/options.js";
import type { Candidate, FitResult, Score } from "../types/result.js";
import type { Assessment, Report } from "./assessment.js";

/** Training rows with their plan. The driver asks only this of them, whether they are in memory, streamed or on Spark. */
export interface Study<Kind extends Trial = Trial> {
  source: Source;
  plan: Plan;
  /** Refuses a recipe that would be too large, before any is tried. */
  recipes(settings: readonly Setting[], options: ModelOptions): Recipe[];
  trial(recipe: Recipe): Promise<Kind>;
  /** What the trial's own `fit` gives, without holding up the event loop. */
  fitAside?(choice: Choice<Kind>): Promise<Final>;
  /** The error of the whole way of choosing and fitting, where the rows can be divided again. */
  nested?(options: ModelOptions, family: AnyFit["family"]): Promise<FitResult["nested"]>;
}

/** One setting on all the training rows. */
export interface Trial {
  recipe: Recipe;
  learned: Learned;
  /** The rows that are at hand: all of them, or a random sample. */
  sample: Observations;
  /** For a sample, the position of each of its rows among all. */
  places?: readonly number[];
  /** The rows at hand as a matrix, unless a sample lacks what a fit needs, such as a rare class. */
  job?: Job;
  /** The mean and standard deviation of each kept term, over all rows. */
  moments(): { means: ArrayLike<number>; sds: ArrayLike<number> };
  /** How well it does at each of these λ, or on an automatic grid. */
  assess(lambdas: readonly number[] | undefined, report: Report): Promise<Assessment>;
  /** The fit that is reported and saved. */
  fit(point: Point): Final | Promise<Final>;
  /** A whole path, for a report, if its terms are the same all along. */
  path(final: Final): Path<AnyFit> | Promise<Path<AnyFit>> | undefined;
  /** The trial at another λ, if its terms change with λ. */
  at?(lambda: number): this;
}

/** Where to fit. With neither member, that is at the λ, budget or size of the options. */
export interface Point {
  tuned?: { assessment: Assessment; index: number };
  /** A λ or a size in place of the tuned one. */
  given?: number;
}

/** The setting to fit, and where. */
export interface Choice<Kind extends Trial = Trial> extends Point {
  trial: Kind;
  /** Absent when there was one setting. */
  candidates?: Candidate[];
  /** What `auto` chose, in words, and the score of the plain fit. */
  auto?: { summary: string; straightLine?: Score; notices: Notice[] };
}
