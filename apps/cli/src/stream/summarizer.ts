// Bundled into one file, which Spark ships to each executor. It reads an assignment and then either shards or sums from
// standard input, and writes their sums to standard output.
import { deserialize, serialize } from "node:v8";
import { noticeOf } from "@shrinkfit/core";
import { emptySums, mergeSums, type Shard } from "@shrinkfit/model/stream";
import { type Assignment, absorb, absorbPiece } from "./absorb.js";
import { readFrames } from "./frames.js";
import type { Piece } from "./pieces.js";

const BLOCK_BYTES = 64 * 1024;
/** The bridge takes this exit status to mean that standard error holds a notice. */
const REFUSED = 3;

const frames = readFrames(process.stdin);

/** An empty frame ends a shard. */
async function* shardBytes(): AsyncIterable<Uint8Array> {
  for (let { value } = await frames.next(); value?.length !== 0; { value } = await frames.next()) {
    if (!value) throw new Error("a partition was cut short");
    for (let at = 0; at < value.length; at += BLOCK_BYTES) yield value.subarray(at, at + BLOCK_BYTES);
  }
}

/** A piece of a file that this machine can open is read here. The bytes of any other follow, as Spark read them. */
function absorbEither(assignment: Assignment, sums: unknown, shard: Piece | Shard): Promise<unknown> {
  if ("path" in shard) return absorbPiece(assignment, sums, shard);
  const { format } = assignment.task.reading;
  const reading = { format: format === "parquet" ? "arrow" : format, piece: { index: 0, count: 1 } };
  return absorb(assignment, sums, shard, shardBytes(), reading);
}

async function run(mode: string): Promise<unknown> {
  const assignment: Assignment = deserialize((await frames.next()).value as Buffer);
  let sums = emptySums(assignment.task);
  for await (const frame of frames) {
    if (mode === "merge") sums = mergeSums(assignment.task, sums, deserialize(frame));
    else sums = await absorbEither(assignment, sums, JSON.parse(frame.toString()));
  }
  return sums;
}

run(process.argv[2]).then(
  (sums) => process.stdout.write(serialize(sums)),
  (error: unknown) => process.stderr.write(JSON.stringify(noticeOf(error)), () => process.exit(REFUSED)),
);
