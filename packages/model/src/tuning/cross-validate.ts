import { counted, type Notice, note } from "@shrinkfit/core";
import type { Matrix, Moments } from "@shrinkfit/linalg";
import { checkProblem, mapMoments } from "@shrinkfit/solvers/internal";
import { crossValidate, crossValidatePrepared, type Prepare, type Prepared, type Split } from "@shrinkfit/validation";
import { trainingMoments } from "@shrinkfit/validation/internal";
import { someOf, targetOf } from "../data/observations.js";
import { subsample } from "../data/sample.js";
import { rowsBeyond } from "../features/encode.js";
import { learnColumns, spreadsIn } from "../features/learn.js";
import { strainedColumn, termMap } from "../features/term-map.js";
import { learnsFromMoments, prepareMoments } from "../fitting/from-moments.js";
import { fitOptions, type Job, jobOptions, modelMatrix, prepare, trainingMatrix } from "../fitting/prepare.js";
import { blendsOf, extrapolates, learnsFromRows, learnsFromTarget } from "../fitting/recipe.js";
import { makeFolds } from "../fitting/splits.js";
import { pause } from "../watch.js";
import { type Assessment, assessmentOf, type Report } from "./assessment.js";

/** A fold whose change of basis is larger is fitted from its own rows. */
const MOST_AMPLIFICATION = 30;

export function beyondNotices(recipe: Job["recipe"], count: number): Notice[] {
  if (count === 0 || extrapolates(recipe)) return [];
  return [
    note(
      "held-out-beyond",
      `${counted(count, "held-out row")} lay beyond the fold's range; terms of degree 2 and up stayed level there.`,
    ),
  ];
}

/** The moments of every term and the target in each split's training rows, where a fold can learn from them. */
function momentsToLearnFrom(job: Job, splits: Split[]): ReturnType<typeof trainingMoments> | undefined {
  const { recipe, data, prepared } = job;
  if (!learnsFromTarget(recipe) || !learnsFromMoments(recipe)) return undefined;
  const x = recipe.options.filter ? trainingMatrix(recipe, prepared.columns, data.sample) : prepared.x;
  return trainingMoments(checkProblem(x, targetOf(data), fitOptions(recipe, data)), splits);
}

/** Learns each fold's features from its own training rows, and counts the held-out rows beyond their range. */
export function foldFeatures(job: Job, splits: Split[]): { prepare: Prepare; notices(): Notice[] } {
  const { recipe, data, prepared } = job;
  const beyond = new Uint8Array(data.sample.rows);
  const momentsOf = momentsToLearnFrom(job, splits);
  // A fold's matrix is not read once the next is asked for, and mapping new memory would cost more than filling it.
  let room: Float64Array | undefined;
  const lend = (): Float64Array | undefined => {
    if (recipe.storage === "dense") room ??= new Float64Array(data.sample.rows * recipe.layout.terms.length);
    return room;
  };
  const prepareFold = (rows: Int32Array): Prepared => {
    const whole = rows.length === data.sample.rows;
    const training = someOf(data, rows);
    const columns = whole ? prepared.columns : learnColumns(recipe, spreadsIn(recipe, training));
    const toOwnTerms = (moments?: Moments): Moments | undefined =>
      moments && !strainedColumn(recipe, prepared.columns, columns, MOST_AMPLIFICATION)
        ? mapMoments(moments, termMap(recipe, prepared.columns, columns))
        : undefined;
    const sums = toOwnTerms(momentsOf?.(rows));
    const summed = sums && prepareMoments(recipe, sums);
    const built = whole
      ? prepared
      : learnsFromTarget(recipe) && !summed
        ? prepare(recipe, training, columns, lend())
        : undefined;
    const { kept, termwise } = summed ?? built ?? prepared;
    // Only a range narrower than that of all the rows can leave one out.
    const narrowed = columns.filter(
      (column, j) => String(column.axis?.range) !== String(prepared.columns[j].axis?.range),
    );
    return {
      get x(): Matrix {
        return built?.x ?? trainingMatrix(recipe, columns, training.sample, { kept, room: lend() });
      },
      options: termwise,
      transform(heldOut: Int32Array): Matrix {
        const sample = subsample(data.sample, heldOut);
        for (const row of rowsBeyond(sample, narrowed)) beyond[heldOut[row]] = 1;
        return modelMatrix(recipe, { columns, kept }, sample);
      },
      mapMoments: learnsFromTarget(recipe) ? momentsOf && (() => summed?.moments) : toOwnTerms,
    };
  };
  return {
    prepare: prepareFold,
    notices: () =>
      beyondNotices(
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
  const { splits, description, foldOf, notices } = makeFolds(recipe.plan, data, recipe.options);
  const shared = { lambdas, folds: () => splits, measure: recipe.options.measure, relax: blendsOf(recipe), onProgress };
  await pause(recipe.options);
  const features = foldFeatures(job, splits);
  // With nothing learned from the rows, the folds share one matrix, and with it their sums and threads.
  const found = learnsFromRows(recipe)
    ? await crossValidatePrepared(features.prepare, targetOf(data), { ...fitOptions(recipe, data), ...shared })
    : await crossValidate(prepared.x, targetOf(data), { ...jobOptions(job), ...shared });
  return assessmentOf(found, recipe, description, {
    outOfFold: found.outOfFold,
    moments: found.moments,
    foldOf,
    notices: [...notices, ...features.notices()],
  });
}
