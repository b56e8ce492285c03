import { resolve } from "node:path";
import type { Shard } from "@shrinkfit/model/stream";
import type { ByteSource, Piece as FilePiece, ReadOptions } from "@shrinkfit/tables";
import { cutIntoPieces } from "@shrinkfit/tables/node";

// Each piece reads the file's header or footer again, so there are no more than keep the readers level.
const PIECE_BYTES = 2 ** 24;
const PIECES_PER_READER = 8;

export interface InputFile {
  path: string;
  /** Its position among the inputs. */
  position: number;
  source: ByteSource;
}

/** A share of a file, which a thread or an executor opens and reads by itself. */
export interface Piece extends Shard {
  path: string;
  piece: FilePiece;
  bytes: number;
}

async function cut({ path, position, source }: InputFile, most: number, reading: ReadOptions): Promise<Piece[]> {
  const count = Math.max(1, Math.min(most, Math.ceil(source.size / PIECE_BYTES)));
  const pieces = await cutIntoPieces(source, count, { ...reading, name: path });
  const shared = { name: path, path: resolve(path), bytes: source.size / pieces.length };
  return pieces.map((piece) => ({ ...shared, piece, place: [position, piece.index] }));
}

export async function cutFiles(files: readonly InputFile[], readers: number, reading: ReadOptions): Promise<Piece[]> {
  const most = Math.ceil((PIECES_PER_READER * readers) / files.length);
  const pieces: Piece[] = [];
  for (const file of files) pieces.push(...(await cut(file, most, reading)));
  return pieces;
}
