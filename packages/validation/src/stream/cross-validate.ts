import { failure, show } from "@shrinkfit/core";
import type { FitFor, Label } from "@shrinkfit/solvers";
import {
  ChunkReader,
  checkLambdas,
  checkSettings,
  checkStreamedNames,
  codingOf,
  countLabels,
  type Division,
  describeFamily,
  hasClasses,
  summarizeChunks,
  targetRows,
} from "@shrinkfit/solvers/internal";
import type { ChunkSource, Streamed } from "@shrinkfit/solvers/stream";
import { checkLength } from "../check.js";
import { CROSS_VALIDATION_OPTIONS, checkBlends } from "../folds/plan.js";
import type { CrossValidationOptions, Curve } from "../folds/types.js";
import type { MeasureName } from "../measures/index.js";
import { dealChunks, planDeal } from "./deal.js";
import { StreamedFolds } from "./folds.js";
import { addScores, emptyScores, type FoldScores, type ScoreRequest, STREAMED_MEASURES, someRows } from "./scores.js";

/** The most folds that fold numbers may name. */
export const MAX_FOLDS = 100;

export interface StreamOptions extends Omit<Streamed<CrossValidationOptions>, "folds" | "measure"> {
  /** A count, 10 by default. Chunks may instead carry a fold number per row. */
  folds?: number;
  /** Not `r2` or `auc`, which are not means over rows. */
  measure?: MeasureName;
}

interface Census {
  rows: number;
  labels: Map<Label, number>;
  foldNumbers: Set<number>;
}

async function takeCensus(reader: ChunkReader, classed: boolean): Promise<Census> {
  const census: Census = { rows: 0, labels: new Map(), foldNumbers: new Set() };
  await reader.each(({ y, folds }) => {
    census.rows += targetRows(y);
    if (classed) countLabels(census.labels, y);
    if (!folds) return;
    checkLength(folds, "folds", targetRows(y));
    for (let i = 0; i < folds.length; i++) {
      if (!Number.isFinite(folds[i]))
        throw failure("bad-folds", `folds must hold numbers, but row ${i} is ${show(folds[i])}`, RangeError);
      census.foldNumbers.add(folds[i]);
    }
    if (census.foldNumbers.size > MAX_FOLDS)
      throw failure("bad-folds", `at most ${MAX_FOLDS} folds can be streamed`, RangeError);
  });
  return census;
}

function divide({ rows, labels, foldNumbers }: Census, order: Label[] | undefined, options: StreamOptions): Division {
  if (foldNumbers.size === 0) {
    const deal = planDeal(order?.map((label) => labels.get(label) ?? 0) ?? [rows], options.folds, options.seed);
    const start: Division["start"] = () => {
      const foldsOf = dealChunks(
        deal,
        deal.sizes.map(() => 0),
      );
      return ({ x, y }) => foldsOf(y.subarray(0, x.rows));
    };
    return { parts: deal.folds + 1, start };
  }
  if (options.folds !== undefined)
    throw failure("bad-folds", "the chunks carry their folds, so the option folds cannot be given", TypeError);
  if (foldNumbers.size < 2)
    throw failure("bad-folds", "folds must hold at least 2 different fold numbers, but it has 1", RangeError);
  const places = new Map([...foldNumbers].sort((a, b) => a - b).map((number, place) => [number, place]));
  return {
    parts: places.size + 1,
    start:
      () =>
      (_, { folds = [] }) =>
        Int32Array.from(folds, (number) => places.get(number) ?? -1),
  };
}

/**
 * `crossValidate` for rows that come in chunks, with the same folds. One pass counts the rows and one summarizes them,
 * which is all that the gaussian family needs. The others fit every λ and fold in the same few passes.
 */
export async function crossValidateStream<const Options extends StreamOptions = Record<never, never>>(
  source: ChunkSource,
  given?: Options,
): Promise<Curve<FitFor<Options>>> {
  const options: StreamOptions = given ?? {};
  checkStreamedNames("crossValidateStream", options, CROSS_VALIDATION_OPTIONS);
  const { family, threads = Infinity, signal, measure = describeFamily(family).measures[0] as MeasureName } = options;
  if (!STREAMED_MEASURES.includes(measure)) {
    throw failure(
      "bad-option",
      `a streamed measure must be one of ${STREAMED_MEASURES.join(", ")}, but it is ${show(measure)}`,
      RangeError,
    );
  }
  const lambdas = options.lambdas === undefined ? undefined : checkLambdas(options.lambdas);
  const reader = new ChunkReader(source, signal);
  const census = await takeCensus(reader, hasClasses(family));
  const coding = codingOf(family, census.labels);
  const data = await summarizeChunks(reader, coding, threads, divide(census, coding.labels, options));
  const settings = checkSettings(options, data.parts[0].moments.means.length - data.family.targetColumns);
  const score = async (request: ScoreRequest): Promise<FoldScores> => {
    const sums = emptyScores(request);
    await data.each((chunk) => {
      for (const fold of sums.keys()) addScores(sums, request, fold, someRows(chunk, chunk.parts[fold]));
    });
    return sums;
  };
  const folds = new StreamedFolds({ ...data, score }, settings);
  const { curve } = await folds.validate<FitFor<Options>>({
    lambdas,
    blends: checkBlends(options.relax, settings),
    measure,
  });
  return curve;
}
