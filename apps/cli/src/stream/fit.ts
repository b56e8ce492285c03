import { failure } from "@shrinkfit/core";
import { fitModelStream } from "@shrinkfit/model/stream";
import { type Chunk, type ReadOptions, readChunks } from "@shrinkfit/tables";
import { openFile } from "@shrinkfit/tables/node";
import { type Fitted, withTarget } from "../commands/training.js";
import { nameOf, STANDARD_INPUT } from "../io/input.js";
import { progress } from "../io/terminal.js";
import type { FitJob, StreamFlags } from "./index.js";
import { isRemote } from "./inputs.js";
import type { InputFile } from "./pieces.js";
import { onSpark } from "./spark.js";
import { onThreads, type Workforce } from "./threads.js";

async function openRepeatable(path: string, position: number): Promise<InputFile> {
  const source = path === STANDARD_INPUT ? undefined : await openFile(path);
  if (typeof source === "object" && "size" in source) return { path, position, source };
  throw failure(
    "read-once",
    `${nameOf(path)} can be read only once, but streaming takes several passes: save it to a file`,
  );
}

/** The first rows, which show the format and the columns. */
async function peek(files: readonly InputFile[], reading: ReadOptions): Promise<Chunk | undefined> {
  for (const { source } of files) {
    for await (const chunk of readChunks(source, { ...reading, chunkCells: 1, piece: { index: 0, count: 1 } }))
      return chunk;
  }
  return undefined;
}

async function hire(job: FitJob, { spark, sparkConf = [] }: StreamFlags, files: InputFile[]): Promise<Workforce> {
  if (spark === undefined) return onThreads(files, job.reading, job.options.threads);
  progress({ stage: "starting Spark", done: 0, total: 0 });
  return onSpark({ master: spark, settings: sparkConf, paths: job.paths, files, reading: job.reading });
}

/** Fits the files in passes, on this machine's cores or on Spark. */
export async function fitStreamed(job: FitJob, flags: StreamFlags): Promise<Fitted> {
  const { paths, reading } = job;
  const remote = paths.find(isRemote);
  if (remote && flags.spark === undefined)
    throw failure("needs-spark", `${remote} is an address, which only --spark can read`);
  const files: InputFile[] = [];
  for (const [position, path] of paths.entries()) if (!isRemote(path)) files.push(await openRepeatable(path, position));
  const first = job.options.target === undefined ? await peek(files, reading) : undefined;
  const options = { ...withTarget(job.options, first ?? { columns: [] }), onProgress: progress };
  // Options are checked before the first pass, so a mistake in them does not wait for Spark to start.
  let hired: Promise<Workforce> | undefined;
  const run: Workforce["run"] = async (task, report) => {
    hired ??= hire(job, flags, files);
    return (await hired).run(task, report);
  };
  try {
    return { result: await fitModelStream(run, options, reading) };
  } finally {
    await hired?.then(({ close }) => close());
  }
}
