import { fitModelStream } from "@shrinkfit/model/stream";
import { type Chunk, type Format, type ReadOptions, readChunks } from "@shrinkfit/tables";
import { openFile } from "@shrinkfit/tables/node";
import { type Fitted, withTarget } from "../commands/training.js";
import { nameOf, STANDARD_INPUT } from "../io/input.js";
import { note, progress } from "../io/terminal.js";
import type { FitJob, StreamFlags } from "./index.js";
import { isRemote, partitionOf } from "./inputs.js";
import { onSpark } from "./spark.js";
import { type InputFile, onThreads, type Workforce } from "./threads.js";

const SPARK_FORMATS: readonly Format[] = ["parquet", "csv", "jsonl", "libsvm"];

async function openRepeatable(path: string): Promise<InputFile> {
  const source = path === STANDARD_INPUT ? undefined : await openFile(path);
  if (typeof source === "object" && "size" in source) return { path, source };
  throw new Error(`${nameOf(path)} can be read only once, but streaming takes several passes: save it to a file`);
}

/** The first rows, which show the format and the columns. */
async function peek(files: readonly InputFile[], reading: ReadOptions): Promise<Chunk | undefined> {
  for (const { source } of files) {
    for await (const chunk of readChunks(source, { ...reading, chunkCells: 1, piece: { index: 0, count: 1 } }))
      return chunk;
  }
  return undefined;
}

function hire(
  job: FitJob,
  { spark, sparkConf = [] }: StreamFlags,
  files: InputFile[],
  first?: Chunk,
): Promise<Workforce> {
  if (spark === undefined) return onThreads(files, job.options.threads);
  const format = job.reading.format ?? first?.format;
  if (format && !SPARK_FORMATS.includes(format)) {
    throw new Error(`--spark reads ${SPARK_FORMATS.join(", ")}, but ${job.paths[0]} is ${format}`);
  }
  progress({ stage: "starting Spark", done: 0, total: 0 });
  return onSpark({ master: spark, settings: sparkConf, paths: job.paths, format });
}

/** Fits the files in passes, on this machine's cores or on Spark. */
export async function fitStreamed(job: FitJob, flags: StreamFlags): Promise<Fitted> {
  const { paths, reading } = job;
  const remote = paths.find(isRemote);
  if (remote && flags.spark === undefined) throw new Error(`${remote} is an address, which only --spark can read`);
  const partition = partitionOf(paths);
  if (partition)
    note(`Folder names such as ${partition} are not read as columns; only what is in the files is fitted.`);
  const files: InputFile[] = [];
  for (const path of paths) if (!isRemote(path)) files.push(await openRepeatable(path));
  const needsLook = job.options.target === undefined || flags.spark !== undefined;
  const first = needsLook ? await peek(files, reading) : undefined;
  const options = { ...withTarget(job.options, first ?? { columns: [] }), onProgress: progress };
  // Options are checked before the first pass, so a mistake in them does not wait for Spark to start.
  let hired: Promise<Workforce> | undefined;
  const run: Workforce["run"] = async (task, report) => {
    hired ??= hire(job, flags, files, first);
    return (await hired).run(task, report);
  };
  try {
    return { result: await fitModelStream(run, options, reading) };
  } finally {
    await hired?.then(({ close }) => close());
  }
}
