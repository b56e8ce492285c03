import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type Socket } from "node:net";
import { tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { failure, type Notice } from "@shrinkfit/core";
import { emptySums, mergeSums, type Runner } from "@shrinkfit/model/stream";
import type { Format, ReadOptions } from "@shrinkfit/tables";
import { readFrames, writeFrame } from "./frames.js";
import { isRemote } from "./inputs.js";
import { partitionKeys } from "./partitions.js";
import { cutFiles, type InputFile, type Piece } from "./pieces.js";
import type { Workforce } from "./threads.js";

const NOT_INSTALLED =
  "--spark needs Apache Spark 4 with PyArrow, and Java 17. Install them, as with `micromamba create -n spark -c conda-forge " +
  "pyspark pyarrow openjdk=17`, and put spark-submit on the PATH or set SPARK_HOME. Without Spark, --stream does the same on one machine";
const WRONG_PYTHON =
  "spark-submit ran a Python that has no PySpark. Set PYSPARK_PYTHON to the python3 that PySpark was installed for";
const OUT_OF_MEMORY =
  "Spark ran out of memory. Each of its tasks holds a whole Parquet row group: give it more with " +
  "--spark-conf spark.executor.memory=8g, or on a local master spark.driver.memory";
const MODULES = ["shrinkfit_frames.py", "shrinkfit_executor.py", "shrinkfit_inputs.py"];
const LOG_CHARACTERS = 20_000;
const LOG_LINES = 5;
/** Files are cut for a cluster of up to so many cores. */
const READERS = 128;
const ADDRESS_FORMATS: readonly Format[] = ["parquet", "csv", "jsonl", "libsvm"];

export interface SparkJob {
  master: string;
  /** Each is KEY=VALUE. */
  settings: readonly string[];
  paths: readonly string[];
  /** Those of the paths that are no addresses. Executors open them by themselves. */
  files: readonly InputFile[];
  /** Its `format` is that of the files at addresses too. If absent, it is Parquet when their names say so, and otherwise text. */
  reading: ReadOptions;
}

/** `files` comes once, before all else: the name of every input, those that Spark has listed among them. */
type Reply =
  { files: string[] } | { progress: { done: number; total: number } } | { sums: number } | { error: string | Notice };

const bridgeFile = (name: string): URL => new URL(`./spark/${name}`, import.meta.url);

function submit({ master, settings }: SparkJob, socket: string): ChildProcess {
  const { SPARK_HOME } = process.env;
  const local = master.startsWith("local");
  const defaults = [
    "spark.ui.showConsoleProgress=false",
    "spark.sql.caseSensitive=true",
    "spark.sql.parquet.binaryAsString=true",
    "spark.hadoop.parquet.page.verify-checksum.enabled=true",
    ...(local ? ["spark.ui.enabled=false", `spark.shrinkfit.node=${process.execPath}`] : []),
    // There the driver does the reading, and its default of 1 GB does not hold a large row group for each core.
    ...(local ? [`spark.driver.memory=${Math.max(1024, Math.floor(totalmem() / 2 ** 20 / 4))}m`] : []),
  ];
  const args = [
    ...["--master", master, "--deploy-mode", "client", "--name", "shrinkfit"],
    ...[...defaults, ...settings].flatMap((setting) => ["--conf", setting]),
    ...["--files", bridgeFile("shrinkfit-summarizer.mjs").href],
    ...["--py-files", MODULES.map((name) => bridgeFile(name).href).join()],
    fileURLToPath(bridgeFile("shrinkfit_driver.py")),
    socket,
  ];
  // Spark on one machine has no reason to listen to the network.
  const env = { ...(local && { SPARK_LOCAL_IP: "127.0.0.1" }), PYTHONDONTWRITEBYTECODE: "1", ...process.env };
  return spawn(SPARK_HOME ? join(SPARK_HOME, "bin", "spark-submit") : "spark-submit", args, {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
}

/** Why the process ended, once it has. */
function ending(child: ChildProcess): Promise<Error> {
  let log = "";
  let exhausted = false;
  for (const output of [child.stdout, child.stderr]) {
    output?.setEncoding("utf8").on("data", (text: string) => {
      log += text;
      exhausted ||= log.includes("java.lang.OutOfMemoryError");
      log = log.slice(-LOG_CHARACTERS);
    });
  }
  return once(child, "exit").then(
    () => {
      if (exhausted) return new Error(OUT_OF_MEMORY);
      if (log.includes('find_spec("pyspark")')) return new Error(WRONG_PYTHON);
      const said = log.split("\n").filter((line) => line.trim() && !/^\s+at |^\S+ \S+ INFO /.test(line));
      const cause = said.slice(-LOG_LINES).join(" ");
      return new Error(
        /No module named|JAVA_HOME|Could not find valid SPARK_HOME/.test(log)
          ? `${NOT_INSTALLED}. Spark said: ${said.at(-1)}`
          : `Spark stopped: ${cause}`,
      );
    },
    () => new Error(NOT_INSTALLED),
  );
}

/** Starts the driver, which calls back on a socket that only this user can reach. */
async function connect(job: SparkJob): Promise<{ channel: Socket; ended: Promise<Error> }> {
  const folder = await mkdtemp(join(tmpdir(), "shrinkfit-"));
  const server = createServer().listen(join(folder, "driver"));
  try {
    await once(server, "listening");
    const ended = ending(submit(job, join(folder, "driver")));
    const first = await Promise.race([once(server, "connection"), ended]);
    if (first instanceof Error) throw first;
    return { channel: first[0], ended };
  } finally {
    server.close();
    await rm(folder, { recursive: true, force: true });
  }
}

/** Has Spark read the files. One driver serves every pass. */
export async function onSpark(job: SparkJob): Promise<Workforce> {
  const { paths, files, reading } = job;
  const { format } = reading;
  if (paths.some(isRemote) && format && !ADDRESS_FORMATS.includes(format)) {
    throw failure("bad-format", `at an address, --spark reads ${ADDRESS_FORMATS.join(", ")}, but not ${format}`);
  }
  const pieces = await cutFiles(files, READERS, reading);
  const { channel, ended } = await connect(job);
  const frames = readFrames(channel);
  const receive = async (): Promise<Buffer> => {
    const { value } = await frames.next().catch(() => ({ value: undefined }));
    if (!value) throw await ended;
    return value;
  };
  // A driver that has gone is noticed by the next read.
  channel.on("error", () => undefined);
  const close = (): Promise<Error> => {
    channel.destroy();
    return ended;
  };
  const nextReply = async (): Promise<Exclude<Reply, { error: unknown }>> => {
    const reply: Reply = JSON.parse((await receive()).toString());
    if (!("error" in reply)) return reply;
    // When Java runs out of memory, the driver sees only that it has gone.
    const stopped = await close();
    if (stopped.message === OUT_OF_MEMORY) throw stopped;
    const { error } = reply;
    throw typeof error === "string" ? failure("spark-failed", error) : failure(error.code, error.message);
  };

  const inputs = paths.map((name) => ({ name, pieces: [] as Piece[] }));
  for (const piece of pieces) inputs[piece.place[0]].pieces.push(piece);
  writeFrame(channel, Buffer.from(JSON.stringify({ inputs, format })));
  const keys = partitionKeys(((await nextReply()) as { files: string[] }).files);

  const run: Runner = async (task, report) => {
    writeFrame(channel, serialize({ task, keys }));
    let reply = await nextReply();
    for (; "progress" in reply; reply = await nextReply()) report(reply.progress);
    let sums = emptySums(task);
    for (let left = (reply as { sums: number }).sums; left > 0; left--) {
      sums = mergeSums(task, sums, deserialize(await receive()));
    }
    return sums;
  };
  return { run, close };
}
