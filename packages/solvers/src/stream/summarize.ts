import { failure } from "@shrinkfit/core";
import type { Rows } from "../problem/rows.js";
import { addToParts, emptyParts, listParts, type PartedRows, type PartSums } from "./parts.js";
import { addToProbes, emptyProbeSums, type ProbeRequest, type ProbeSums } from "./probes.js";
import type { Summarized } from "./rounds.js";
import { type Chunk, type ChunkReader, type Coding, checkChunk, withTargetsOf } from "./source.js";

/** How rows are shared out among parts. */
export interface Division {
  parts: number;
  /** Starts a pass. What it returns gives each row of a chunk its part. */
  start(): (rows: Rows, chunk: Chunk) => Int32Array;
}

const UNDIVIDED: Division = { parts: 1, start: () => (rows) => new Int32Array(rows.x.rows) };

export interface SummarizedChunks extends Summarized {
  each(visit: (chunk: PartedRows) => void): Promise<void>;
}

/** Sums a user's chunks in one pass. */
export async function summarizeChunks(
  reader: ChunkReader,
  given: Coding,
  threads: number,
  division: Division = UNDIVIDED,
): Promise<SummarizedChunks> {
  let coding: Coding | undefined;
  const each: SummarizedChunks["each"] = (visit) => {
    const partsOf = division.start();
    return reader.each((chunk) => {
      coding ??= withTargetsOf(chunk, given);
      const rows = checkChunk(chunk, coding);
      visit({ ...rows, parts: listParts(partsOf(rows, chunk), division.parts, rows.weights) });
    });
  };
  let parts: PartSums[] = [];
  await each((chunk) => {
    if (parts.length === 0) parts = emptyParts(chunk.x.columns, chunk.family, division.parts);
    addToParts(parts, chunk, threads);
  });
  if (parts.every(({ moments }) => moments.weight === 0)) {
    throw failure("bad-input", "weights are all 0, so there is no row to fit", RangeError);
  }
  const probe = async (request: ProbeRequest): Promise<ProbeSums[]> => {
    const sums = emptyProbeSums(request);
    await each((chunk) => addToProbes(sums, request, chunk));
    return sums;
  };
  return { ...(coding ?? given), parts, each, probe };
}
