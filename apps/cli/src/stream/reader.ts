// A thread that reads the pieces of files that it is sent, and sends back the sums of each.
import { type MessagePort, parentPort } from "node:worker_threads";
import { absorbShard, emptySums, type Task } from "@shrinkfit/model/stream";
import { type ByteSource, type Chunk, type ReadOptions, readChunks } from "@shrinkfit/tables";
import { withBlockingFile } from "./blocking-file.js";
import { trimBuffers } from "./garbage.js";

export interface Piece {
  path: string;
  file: number;
  index: number;
  count: number;
  bytes: number;
}

/** A piece without rows has no sums. */
export type ReaderReply = { share: number } | { sums: unknown } | { error: string };

const SHARE_STEP = 0.01;

const port = parentPort as MessagePort;
const reply = (message: ReaderReply): void => port.postMessage(message);

async function* trimming(first: Chunk, rest: AsyncIterable<Chunk>): AsyncIterable<Chunk> {
  yield first;
  for await (const chunk of rest) {
    yield chunk;
    trimBuffers();
  }
}

async function read(task: Task, { path, file, index, count }: Piece, source: ByteSource): Promise<unknown> {
  let told = 0;
  const onProgress: ReadOptions["onProgress"] = ({ done, total = done }) => {
    if (done / total < told + SHARE_STEP) return;
    told = done / total;
    reply({ share: told });
  };
  const chunks = readChunks(source, { ...task.reading, name: path, piece: { index, count }, onProgress });
  const first = await chunks.next();
  if (first.done) return undefined;
  return absorbShard(task, emptySums(task), { name: path, place: [file, index] }, trimming(first.value, chunks));
}

let task: Task;
port.on("message", (message: Task | Piece) => {
  if ("kind" in message) task = message;
  else {
    withBlockingFile(message.path, (source) => read(task, message, source)).then(
      (sums) => reply({ sums }),
      (error: Error) => reply({ error: error.message }),
    );
  }
});
