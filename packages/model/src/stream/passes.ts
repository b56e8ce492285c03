import { Moments } from "@shrinkfit/linalg";
import { type AnyFit, predictLink } from "@shrinkfit/solvers";
import {
  addToParts,
  addToProbes,
  emptyParts,
  emptyProbeSums,
  mergeParts,
  mergeProbeSums,
  type PartSums,
  type ProbeRequest,
  type ProbeSums,
} from "@shrinkfit/solvers/internal";
import { addScores, emptyScores, type FoldScores, mergeScores, type ScoreRequest } from "@shrinkfit/validation/stream";
import { someOf } from "../data/observations.js";
import { rowsBeyond } from "../features/encode.js";
import { addSpreads, type Spreads, spreadsIn } from "../features/learn.js";
import { type Learned, modelMatrix } from "../fitting/prepare.js";
import { mergeSmearSums, type SmearSums, smearSums, type Trend } from "../result/smearing.js";
import { type KeptRow, rowsToKeep, type Wanted } from "./reservoir.js";
import { type Encoding, encode, familyOf, responseIn, type Slice, slicesOf } from "./rows.js";
import type { Pass } from "./shard.js";

/** The `absorb` of a pass that adds each slice of usable rows to its sums. */
function bySlices<Request extends Encoding, Sums>(
  add: (request: Request, sums: Sums, slice: Slice) => void,
): Pass<Request, Sums>["absorb"] {
  return async (request, sums, shard, chunks) => {
    for await (const slice of slicesOf(request, shard, chunks)) add(request, sums, slice);
    return sums;
  };
}

export interface Encoded extends Encoding {
  learned: Learned;
}

export interface TableSummary {
  parts: PartSums[];
  /** One for each part. */
  spreads: Spreads[];
  kept: KeptRow[];
}

/** Takes the moments of each fold's terms. */
export const summarizing: Pass<Encoded, TableSummary> = {
  empty: ({ recipe, division }) => ({
    parts: emptyParts(recipe.layout.terms.length, familyOf(recipe), division.folds + 1),
    spreads: Array.from({ length: division.folds + 1 }, () => new Map()),
    kept: [],
  }),
  absorb: bySlices((request, { parts, spreads, kept }, slice) => {
    addToParts(parts, encode(request.recipe, request.learned, slice));
    for (const [part, rows] of slice.parts.entries())
      addSpreads(spreads[part], spreadsIn(request.recipe, someOf(slice, rows)));
    kept.push(...rowsToKeep(request, slice));
  }),
  merge: (_, sums, more) => ({
    parts: mergeParts(sums.parts, more.parts),
    spreads: sums.spreads.map((spreads, part) => addSpreads(spreads, more.spreads[part])),
    kept: sums.kept.concat(more.kept),
  }),
};

/** Draws rows at random. */
export const sampling: Pass<Encoding & { wanted: Wanted }, KeptRow[]> = {
  empty: () => [],
  absorb: bySlices((request, kept, slice) => {
    for (const row of rowsToKeep(request, slice, request.wanted)) kept.push(row);
  }),
  merge: (_, kept, more) => kept.concat(more),
};

/** Takes the loss and its derivatives for one Newton round. */
export const probing: Pass<Encoded & { probes: ProbeRequest }, ProbeSums[]> = {
  empty: ({ probes }) => emptyProbeSums(probes),
  absorb: bySlices(({ recipe, learned, probes }, sums, slice) =>
    addToProbes(sums, probes, encode(recipe, learned, slice)),
  ),
  merge: (_, sums, more) => mergeProbeSums(sums, more),
};

/** Scores each fold's fits on its held-out rows, encoded as that fold has learned, and counts those beyond its range. */
export const scoring: Pass<
  Encoding & { ofFolds: Learned[]; scores: ScoreRequest },
  { scores: FoldScores; beyond: number }
> = {
  empty: ({ scores }) => ({ scores: emptyScores(scores), beyond: 0 }),
  absorb: bySlices(({ recipe, ofFolds, scores }, sums, slice) => {
    ofFolds.forEach((learned, fold) => {
      if (slice.parts[fold].length === 0) return;
      const held = someOf(slice, slice.parts[fold]);
      addScores(sums.scores, scores, fold, {
        ...responseIn(recipe, held),
        x: modelMatrix(recipe, learned, held.sample),
      });
      sums.beyond += rowsBeyond(held.sample, learned.columns).length;
    });
  }),
  merge: ({ scores }, sums, more) => ({
    scores: mergeScores(sums.scores, more.scores, scores),
    beyond: sums.beyond + more.beyond,
  }),
};

/** Takes the sums behind the smearing factor of a log target. */
export const smearing: Pass<Encoded & { fit: AnyFit; trend?: Trend }, SmearSums> = {
  empty: () => ({ moments: new Moments(2), totals: [0, 0, 0] }),
  absorb: bySlices(({ recipe, learned, fit, trend }, sums, slice) => {
    const link = predictLink(fit, encode(recipe, learned, slice).x, { offset: slice.offset });
    Object.assign(sums, mergeSmearSums(sums, smearSums(fit, slice, link, trend)));
  }),
  merge: (_, sums, more) => mergeSmearSums(sums, more),
};
