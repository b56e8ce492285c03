// Bundled into one file, which Spark ships to each executor. It reads a task and then either shards or sums from standard
// input, and writes their sums to standard output.
import { deserialize, serialize } from "node:v8";
import { absorbShard, emptySums, mergeSums, type Shard, type Task } from "@shrinkfit/model/stream";
import { readChunks } from "@shrinkfit/tables";
import { readFrames } from "./frames.js";

const BLOCK_BYTES = 64 * 1024;

const frames = readFrames(process.stdin);

/** An empty frame ends a shard. */
async function* shardBytes(): AsyncIterable<Uint8Array> {
  for (let { value } = await frames.next(); value?.length !== 0; { value } = await frames.next()) {
    if (!value) throw new Error("a partition was cut short");
    for (let at = 0; at < value.length; at += BLOCK_BYTES) yield value.subarray(at, at + BLOCK_BYTES);
  }
}

async function run(mode: string): Promise<unknown> {
  const task: Task = deserialize((await frames.next()).value as Buffer);
  const format = task.reading.format === "parquet" ? "arrow" : task.reading.format;
  let sums = emptySums(task);
  for await (const frame of frames) {
    if (mode === "merge") sums = mergeSums(task, sums, deserialize(frame));
    else {
      const shard: Shard = JSON.parse(frame.toString());
      const chunks = readChunks(shardBytes(), {
        ...task.reading,
        format,
        name: shard.name,
        piece: { index: 0, count: 1 },
      });
      sums = await absorbShard(task, sums, shard, chunks);
    }
  }
  return sums;
}

run(process.argv[2]).then(
  (sums) => process.stdout.write(serialize(sums)),
  (error: Error) => process.stderr.write(error.message, () => process.exit(1)),
);
