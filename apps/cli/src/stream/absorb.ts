import { absorbShard, type Shard, type Task } from "@shrinkfit/model/stream";
import { type Chunk, type ChunkOptions, type Input, readChunks } from "@shrinkfit/tables";
import { withBlockingFile } from "./blocking-file.js";
import { partitionsOf } from "./partitions.js";
import type { Piece } from "./pieces.js";

/** One pass, and the keys of the folders whose names become columns. */
export interface Assignment {
  task: Task;
  keys: readonly string[];
}

async function* rejoined(first: Chunk, rest: AsyncIterable<Chunk>): AsyncIterable<Chunk> {
  yield first;
  yield* rest;
}

/** Takes the rows of one shard, if it has any, into the sums. */
export async function absorb(
  { task, keys }: Assignment,
  sums: unknown,
  { name, place }: Shard,
  input: Input,
  reading: ChunkOptions,
): Promise<unknown> {
  const folders = partitionsOf(name);
  const constants = keys.map((key): [string, string] => [key, folders.get(key) ?? ""]);
  const chunks = readChunks(input, { ...task.reading, ...(keys.length > 0 && { constants }), name, ...reading });
  const first = await chunks.next();
  return first.done ? sums : absorbShard(task, sums, { name, place }, rejoined(first.value, chunks));
}

export function absorbPiece(
  assignment: Assignment,
  sums: unknown,
  piece: Piece,
  onProgress?: ChunkOptions["onProgress"],
): Promise<unknown> {
  const reading = { piece: piece.piece, onProgress };
  return withBlockingFile(piece.path, (source) => absorb(assignment, sums, piece, source, reading));
}
