import { failure } from "@shrinkfit/core";
import type { Chunk, Column, Reading, Table } from "@shrinkfit/tables";
import { listNames } from "@shrinkfit/tables/internal";

/** Rows that are read in one go: a file, or a piece of one. */
export interface Shard {
  /** The file's name, for messages. */
  name: string;
  /** The file's position among the inputs, and where in it the piece starts. It orders the rows of all shards. */
  place: [file: number, start: number];
}

/** What one kind of pass does. Its requests and its sums survive a structured clone, so it can run anywhere. */
export interface Pass<Request, Sums> {
  empty(request: Request): Sums;
  absorb(request: Request, sums: Sums, shard: Shard, chunks: AsyncIterable<Chunk>): Promise<Sums>;
  /** It may write into `sums`. */
  merge(request: Request, sums: Sums, more: Sums): Sums;
}

export function compareShards({ place: a }: Shard, { place: b }: Shard): number {
  return a[0] - b[0] || a[1] - b[1];
}

/** The columns of a file. */
export interface Header {
  file: string;
  names: string[];
}

export function checkSameColumns(first: Header, other: Header): void {
  const without = (names: string[], known: Set<string>): string[] => names.filter((name) => !known.has(name));
  const [lacks, adds] = [without(first.names, new Set(other.names)), without(other.names, new Set(first.names))];
  const differences = [
    lacks.length > 0 && `lacks ${listNames(lacks)}`,
    adds.length > 0 && `also has ${listNames(adds)}`,
  ];
  if (lacks.length + adds.length === 0) return;
  throw failure(
    "columns-differ",
    `the columns of ${other.file} differ from those of ${first.file}: it ${differences.filter(Boolean).join(" and ")}`,
  );
}

/** A chunk with every column of its file. JSON Lines and LIBSVM name a column only once a row has a value in it. */
export function padded(chunk: Table, readings: ReadonlyMap<string, Reading>): Table {
  if (chunk.columns.length >= readings.size) return chunk;
  const { rows, format } = chunk;
  const present = new Set(chunk.columns.map(({ name }) => name));
  const blank = ([name, reading]: [string, Reading]): Column => {
    if (format === "libsvm")
      return { type: "sparse", name, reading, rowIndices: new Int32Array(), values: new Float64Array() };
    if (reading.type === "text")
      return { type: "text", name, reading, levels: [], codes: new Int32Array(rows).fill(-1) };
    return { type: reading.type, name, reading, values: new Float64Array(rows).fill(Number.NaN) };
  };
  return { ...chunk, columns: [...chunk.columns, ...[...readings].filter(([name]) => !present.has(name)).map(blank)] };
}
