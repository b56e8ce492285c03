import { failure } from "@shrinkfit/core";
import type { Moments } from "@shrinkfit/linalg";
import type { AnyFit } from "@shrinkfit/solvers";
import {
  checkSettings,
  checkStreamable,
  type FeatureMap,
  mapMoments,
  NewtonRounds,
  type PathData,
  type PathRequest,
  type Settings,
  type Summarized,
  solvePaths,
  type TrainingSet,
} from "@shrinkfit/solvers/internal";
import { type Validated, validate } from "../folds/engine.js";
import { fitFold, mergeMoments } from "../folds/fold.js";
import { counter, inTurn, quietly } from "../folds/in-turn.js";
import { scoreMoments } from "../folds/score-moments.js";
import type { Fitted } from "../folds/score-rows.js";
import type { FoldResult } from "../folds/types.js";
import { type MeasureName, resolveMeasure } from "../measures/index.js";
import type { FoldScores, ScoreRequest } from "./scores.js";

/** Rows that are summarized in one part for each fold, and a last one for the rows in none. */
export interface SummarizedFolds extends Summarized {
  /** The features of the fit that leaves this fold out, or with −1 none, if they are not the summarized ones. */
  mapOf?(fold: number): FeatureMap;
  /** Set when the map does not hold on held-out rows, so that they must be read again to be scored. */
  trainingOnly?: boolean;
  /** Makes one pass. */
  score(request: ScoreRequest): Promise<FoldScores>;
}

export interface StreamedPlan {
  lambdas: readonly number[] | undefined;
  blends?: readonly number[];
  measure: MeasureName;
}

/** Fits and cross-validates summarized rows. The gaussian family needs no further pass. */
export class StreamedFolds {
  /** Of the features and, last, the target, over all rows. */
  readonly moments: Moments;
  readonly #data: SummarizedFolds;
  readonly #settings: Settings;
  readonly #rounds: NewtonRounds | undefined;
  readonly #folds: number[];

  constructor(data: SummarizedFolds, settings: Settings) {
    this.#data = data;
    this.#settings = settings;
    this.#folds = data.parts.slice(1).map((_, fold) => fold);
    const whole = this.#trainingSet(-1);
    this.moments = whole.moments;
    this.#rounds = data.family.quadratic ? undefined : new NewtonRounds(data, whole);
  }

  #trainingSet(heldOut: number): TrainingSet {
    const merged = mergeMoments(
      this.#data.parts.map(({ moments }) => moments),
      heldOut,
    );
    if (merged.weight === 0) throw failure("bad-option", "weights are 0 in every training row", RangeError);
    const map = this.#data.mapOf?.(heldOut);
    return { heldOut, map, moments: map ? mapMoments(merged, map) : merged, settings: quietly(this.#settings) };
  }

  /** Fits all rows: one path for each blend. */
  async fitAll(request: PathRequest): Promise<PathData[]> {
    if (!this.#rounds) return solvePaths(this.moments, quietly(this.#settings), request);
    checkStreamable(this.#data.family, this.#settings, request);
    return [await this.#rounds.fitAll(request)];
  }

  async #fitFolds(lambdas: readonly number[], blends: PathRequest["blends"]): Promise<Fitted[]> {
    if (this.#rounds) {
      const settings = checkSettings({ threads: 1 }, 0);
      const sets = this.#folds.flatMap((fold) => {
        const set = this.#trainingSet(fold);
        const interceptAlone = { heldOut: fold, map: [], moments: mapMoments(set.moments, []), settings };
        return [
          { set, lambdas },
          { set: interceptAlone, lambdas: [1] },
        ];
      });
      const paths = await this.#rounds.fitSets(sets);
      return this.#folds.map((fold) => ({ paths: [paths[2 * fold]], baseline: paths[2 * fold + 1] }));
    }
    const fitted: Fitted[] = [];
    await inTurn(counter(this.#folds.length), (fold) => {
      const { moments, settings } = this.#trainingSet(fold);
      fitted.push(fitFold(moments, settings, { lambdas, blends }));
      this.#settings.report({ done: fold + 2, total: this.#folds.length + 1 });
    });
    return fitted;
  }

  async #score(folds: Fitted[], measure: MeasureName): Promise<FoldScores> {
    const { family, parts, mapOf, trainingOnly } = this.#data;
    const singly = this.#folds.reduce((rows, fold) => rows + parts[fold].moments.rows, 0) < 3 * folds.length;
    if (!family.quadratic || trainingOnly || singly || (measure !== "deviance" && measure !== "mse")) {
      return this.#data.score({ folds, measure, singly });
    }
    return folds.map((fitted, fold) => {
      const { moments } = parts[fold];
      return [scoreMoments(fitted, mapOf ? mapMoments(moments, mapOf(fold)) : moments)];
    });
  }

  validate<Kind extends AnyFit>({ lambdas, blends, measure }: StreamedPlan): Promise<Validated<Kind>> {
    const fitFolds = async (grid: readonly number[]): Promise<FoldResult[]> => {
      const folds = await this.#fitFolds(grid, blends);
      const scores = await this.#score(folds, measure);
      this.#settings.report({ done: folds.length + 1, total: folds.length + 1 });
      return folds.map((fitted, fold) => ({ ...fitted, scores: scores[fold] }));
    };
    const source = { fitAll: (stretch: PathRequest) => this.fitAll({ ...stretch, blends }), fitFolds };
    return validate(source, { lambdas, blends, measure: resolveMeasure(measure) });
  }
}
