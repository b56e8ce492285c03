import type { Matrix, Moments } from "@shrinkfit/linalg";
import { mapMoments } from "@shrinkfit/solvers/stream";
import { crossValidate, crossValidatePrepared, type Prepare, type Prepared } from "@shrinkfit/validation";
import { someOf } from "../data/observations.js";
import { subsample } from "../data/sample.js";
import { rowsBeyond } from "../features/encode.js";
import { learnColumns } from "../features/learn.js";
import { strainedColumn, termMap } from "../features/term-map.js";
import { fitOptions, type Job, jobOptions, modelMatrix, prepare } from "../fitting/prepare.js";
import { blendsOf, extrapolates, learnsFromRows, learnsFromTarget } from "../fitting/recipe.js";
import { makeFolds } from "../fitting/splits.js";
import { counted } from "../words.js";
import { type Assessment, assessmentOf, type Report } from "./assessment.js";

/** A fold whose change of basis is larger is fitted from its own rows. */
const MOST_AMPLIFICATION = 30;

export function beyondNotes(recipe: Job["recipe"], count: number): string[] {
  if (count === 0 || extrapolates(recipe)) return [];
  return [
    `${counted(count, "held-out row")} lay beyond the fold's range; terms of degree 2 and up stayed level there.`,
  ];
}

/** Learns each fold's features from its own training rows, and counts the held-out rows beyond their range. */
export function foldFeatures({ recipe, data, prepared }: Job): { prepare: Prepare; notes(): string[] } {
  const beyond = new Uint8Array(data.sample.rows);
  // A fold's matrix is not read once the next is asked for, and mapping new memory would cost more than filling it.
  let room: Float64Array | undefined;
  const prepareFold = (rows: Int32Array): Prepared => {
    const whole = rows.length === data.sample.rows;
    const training = someOf(data, rows);
    const columns = whole ? prepared.columns : learnColumns(recipe, training, false);
    const build = (): Job["prepared"] => {
      if (whole) return prepared;
      if (recipe.storage === "dense") room ??= new Float64Array(data.sample.rows * recipe.layout.terms.length);
      return prepare(recipe, training, columns, room);
    };
    const own = learnsFromTarget(recipe) ? build() : undefined;
    const { kept, termwise } = own ?? prepared;
    const transform = (heldOut: Int32Array): Matrix => {
      const sample = subsample(data.sample, heldOut);
      for (const row of rowsBeyond(sample, columns)) beyond[heldOut[row]] = 1;
      return modelMatrix(recipe, { columns, kept }, sample);
    };
    if (own) return { x: own.x, options: termwise, transform };
    return {
      get x(): Matrix {
        return build().x;
      },
      options: termwise,
      transform,
      mapMoments: (moments: Moments): Moments | undefined =>
        strainedColumn(recipe, prepared.columns, columns, MOST_AMPLIFICATION)
          ? undefined
          : mapMoments(moments, termMap(recipe, prepared.columns, columns)),
    };
  };
  return {
    prepare: prepareFold,
    notes: () =>
      beyondNotes(
        recipe,
        beyond.reduce((sum, flag) => sum + flag, 0),
      ),
  };
}

export async function assessByFolds(
  job: Job,
  lambdas: readonly number[] | undefined,
  onProgress?: Report,
): Promise<Assessment> {
  const { recipe, data, prepared } = job;
  const { splits, description } = makeFolds(recipe.plan, data, recipe.options);
  const shared = { lambdas, folds: () => splits, measure: recipe.options.measure, relax: blendsOf(recipe), onProgress };
  const features = foldFeatures(job);
  // With nothing learned from the rows, the folds share one matrix, and with it their sums and threads.
  const found = learnsFromRows(recipe)
    ? await crossValidatePrepared(features.prepare, data.y, { ...fitOptions(recipe, data), ...shared })
    : await crossValidate(prepared.x, data.y, { ...jobOptions(job), ...shared });
  return { ...assessmentOf(found, recipe, description), outOfFold: found.outOfFold, notes: features.notes() };
}
