import { resolve } from "node:path";
import type { Shard } from "@shrinkfit/model/stream";
import type { ByteSource } from "@shrinkfit/tables";

// Only Parquet can be cut. Each piece reads the file's footer again, so there are no more than keep the readers level.
const PIECE_BYTES = 2 ** 24;
const PIECES_PER_READER = 8;

export interface InputFile {
  path: string;
  /** Its position among the inputs. */
  position: number;
  source: ByteSource;
}

/** One of the `count` shares of a file, which a thread or an executor opens and reads by itself. */
export interface Piece extends Shard {
  path: string;
  count: number;
  bytes: number;
}

async function cut({ path, position, source }: InputFile, most: number): Promise<Piece[]> {
  const parquet = Buffer.from(await source.slice(0, 4).arrayBuffer()).toString() === "PAR1";
  const count = parquet ? Math.min(most, Math.ceil(source.size / PIECE_BYTES)) : 1;
  const shared = { name: path, path: resolve(path), count, bytes: source.size / count };
  return Array.from({ length: count }, (_, index) => ({ ...shared, place: [position, index] }));
}

export async function cutIntoPieces(files: readonly InputFile[], readers: number): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (const file of files) pieces.push(...(await cut(file, Math.ceil((PIECES_PER_READER * readers) / files.length))));
  return pieces;
}
