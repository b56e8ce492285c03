// A thread that reads the pieces of files that it is sent, and sends back the sums of each.
import { type MessagePort, parentPort } from "node:worker_threads";
import { absorbShard, emptySums, type Task } from "@shrinkfit/model/stream";
import { type ReadOptions, readChunks } from "@shrinkfit/tables";
import { openFile } from "@shrinkfit/tables/node";

export interface Piece {
  path: string;
  file: number;
  index: number;
  count: number;
  bytes: number;
}

export type ReaderReply = { share: number } | { sums: unknown } | { error: string };

const SHARE_STEP = 0.01;

const port = parentPort as MessagePort;
const reply = (message: ReaderReply): void => port.postMessage(message);

async function read(task: Task, { path, file, index, count }: Piece): Promise<unknown> {
  let told = 0;
  const onProgress: ReadOptions["onProgress"] = ({ done, total = done }) => {
    if (done / total < told + SHARE_STEP) return;
    told = done / total;
    reply({ share: told });
  };
  const chunks = readChunks(await openFile(path), { ...task.reading, name: path, piece: { index, count }, onProgress });
  return absorbShard(task, emptySums(task), { name: path, place: [file, index] }, chunks);
}

let task: Task;
port.on("message", (message: Task | Piece) => {
  if ("kind" in message) task = message;
  else {
    read(task, message).then(
      (sums) => reply({ sums }),
      (error: Error) => reply({ error: error.message }),
    );
  }
});
