import type { Writable } from "node:stream";
import { Worker } from "node:worker_threads";
import { append, commit, standardOutput, writeTo } from "./files.js";
import { clearProgress, showProgress } from "./progress-line.js";
import type { Launch, Reply, Request, Screen } from "./protocol.js";

const OUT_OF_MEMORY =
  "out of memory. Use fewer rows or columns, or give Node more with NODE_OPTIONS=--max-old-space-size=8192";
const PIPE_COLUMNS = 100;
/** A block of text is garbage before the next is read, so a quarter of the usual nursery is as fast, and saves 35 MB. */
const RESOURCES = { maxYoungGenerationSizeMb: 12 };

function screenOf(stream: NodeJS.WriteStream): Screen {
  const isTerminal = stream.isTTY === true;
  return { isTerminal, columns: stream.columns || PIPE_COLUMNS, colors: isTerminal && stream.hasColors() };
}

function fail(message: string): never {
  clearProgress();
  process.stderr.write(`error: ${message}\n`);
  process.exit(1);
}

/**
 * Runs the command in a worker, and does its writing. This thread never computes, so it is always free to answer Ctrl-C
 * and to remove a file that is half written.
 */
export function supervise(script: URL, args: string[]): void {
  const { stderr } = process;
  const stdout = standardOutput();
  const launch: Launch = { args, stdout: screenOf(process.stdout), stderr: screenOf(stderr) };
  const worker = new Worker(script, { workerData: launch, stdin: true, resourceLimits: RESOURCES });

  async function serve(request: Request): Promise<unknown> {
    switch (request.kind) {
      case "progress":
        return showProgress(request.text);
      case "stdout":
        clearProgress();
        return writeTo(stdout, request.text);
      case "stderr":
        clearProgress();
        return writeTo(stderr, request.text).catch(() => undefined);
      case "stdin":
        return process.stdin.pipe(worker.stdin as Writable);
      case "append":
        return append(request.path, request.text);
      case "commit":
        return commit(request.path);
      case "exit":
        clearProgress();
        return process.exit(request.code);
    }
  }

  // Requests are served in turn, so that output keeps its order and is flushed before the exit.
  let queue: Promise<unknown> = Promise.resolve();
  worker.on("message", ({ id, ...request }: Request & { id?: number }) => {
    const reply = (error?: Error): void => {
      if (id !== undefined) worker.postMessage({ id, error: error?.message } satisfies Reply);
    };
    queue = queue.then(() => serve(request)).then(() => reply(), reply);
  });
  worker.on("error", (error: NodeJS.ErrnoException) =>
    fail(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? OUT_OF_MEMORY : error.message),
  );
  worker.on("exit", () => queue.then(() => fail("the command stopped before it was done")));
  stdout.on("error", (error: NodeJS.ErrnoException) =>
    error.code === "EPIPE" ? process.exit(0) : fail(`cannot write to standard output (${error.message})`),
  );
  // Notes that nobody reads are no reason to stop.
  stderr.on("error", () => undefined);
  // The write that passes a limit on file size fails and is reported. Unheard, the signal would end the process first.
  process.on("SIGXFSZ", () => undefined);
  process.once("SIGINT", () => {
    clearProgress();
    worker.terminate();
    // Dying of the signal, and not with an exit code, also stops a shell's loop.
    process.kill(process.pid, "SIGINT");
  });
}
