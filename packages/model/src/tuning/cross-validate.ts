import type { Matrix } from "@shrinkfit/linalg";
import { crossValidate, crossValidatePrepared, type Prepare, type Prepared } from "@shrinkfit/validation";
import { someOf } from "../data/observations.js";
import { subsample } from "../data/sample.js";
import { rowsBeyond } from "../features/encode.js";
import { fitOptions, type Job, jobOptions, modelMatrix, prepare } from "../fitting/prepare.js";
import { blendsOf, extrapolates, learnsFromRows } from "../fitting/recipe.js";
import { makeFolds } from "../fitting/splits.js";
import { counted } from "../words.js";
import { type Assessment, assessmentOf, type Report } from "./assessment.js";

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
  const learn = (rows: Int32Array): Job["prepared"] => {
    if (rows.length === data.sample.rows) return prepared;
    if (recipe.storage === "dense") room ??= new Float64Array(data.sample.rows * recipe.layout.terms.length);
    return prepare(recipe, someOf(data, rows), { room });
  };
  return {
    prepare(rows: Int32Array): Prepared {
      const { x, termwise, ...learned } = learn(rows);
      const transform = (heldOut: Int32Array): Matrix => {
        const sample = subsample(data.sample, heldOut);
        for (const row of rowsBeyond(sample, learned.columns)) beyond[heldOut[row]] = 1;
        return modelMatrix(recipe, learned, sample);
      };
      return { x, options: termwise, transform };
    },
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
