// A thread that reads a part of a file for a fit in memory. It loads nothing of the solver, so it starts quickly.
import type { Piece, ReadOptions } from "@shrinkfit/tables";
import { buffersOf, readPart } from "@shrinkfit/tables/node-internal";
import workerpool from "workerpool";
import { withBlockingFile } from "../stream/blocking-file.js";

async function read(path: string, options: ReadOptions, piece: Piece): Promise<unknown> {
  const part = await withBlockingFile(path, (source) => readPart(source, options, piece));
  return new workerpool.Transfer(part, buffersOf(part));
}

workerpool.worker({ read });
