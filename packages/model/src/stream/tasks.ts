import { failure } from "@shrinkfit/core";
import { type Chunk, type Input, type Reading, type ReadOptions, readChunks } from "@shrinkfit/tables";
import type { Progress, RunOptions } from "../types/options.js";
import { probing, sampling, scoring, smearing, summarizing } from "./passes.js";
import type { Pass, Shard } from "./shard.js";
import { surveying } from "./survey.js";

const PASSES = {
  survey: surveying,
  sample: sampling,
  summarize: summarizing,
  probe: probing,
  score: scoring,
  smear: smearing,
};
type Kind = keyof typeof PASSES;

const STAGES: Record<Kind, string> = {
  survey: "learning the columns",
  sample: "drawing a sample",
  summarize: "summarizing",
  probe: "fitting",
  score: "scoring the folds",
  smear: "measuring the residuals",
};

/** One pass over all shards. It and its sums survive a structured clone. */
export interface Task {
  kind: Kind;
  /** What to pass to `readChunks`. */
  reading: ReadOptions;
  request: unknown;
}

const passOf = ({ kind }: Task): Pass<unknown, unknown> => PASSES[kind];

/** The sums of no rows. */
export function emptySums(task: Task): unknown {
  return passOf(task).empty(task.request);
}

/** Takes a shard's rows into some sums, and returns the result. */
export function absorbShard(task: Task, sums: unknown, shard: Shard, chunks: AsyncIterable<Chunk>): Promise<unknown> {
  return passOf(task).absorb(task.request, sums, shard, chunks);
}

/** The sums of the rows of both. Neither may be used afterwards. */
export function mergeSums(task: Task, sums: unknown, more: unknown): unknown {
  return passOf(task).merge(task.request, sums, more);
}

/** Runs a task on every shard, wherever they are, and merges the sums. */
export type Runner = (task: Task, report: (progress: Omit<Progress, "stage">) => void) => Promise<unknown>;

/** Reads the inputs one after another, on this thread. */
export function inTurn(inputs: readonly Input[]): Runner {
  if (inputs.some((input) => Symbol.asyncIterator in Object(input))) {
    throw failure(
      "bad-input",
      "a stream can be read only once, but a fit takes several passes: give a Blob, or openFile's result",
      TypeError,
    );
  }
  return async (task, report) => {
    let sums = emptySums(task);
    for (const [file, input] of inputs.entries()) {
      const name = (input as { name?: string }).name ?? task.reading.name ?? `input ${file + 1}`;
      const onProgress: ReadOptions["onProgress"] = ({ done, total = done }) =>
        report({ done: file + done / total, total: inputs.length });
      const chunks = readChunks(input, { ...task.reading, name, onProgress, piece: { index: 0, count: 1 } });
      sums = await absorbShard(task, sums, { name, place: [file, 0] }, chunks);
    }
    return sums;
  };
}

type RequestOf<Name extends Kind> = Parameters<(typeof PASSES)[Name]["empty"]>[0];
type SumsOf<Name extends Kind> = ReturnType<(typeof PASSES)[Name]["empty"]>;

/** Numbers the passes of one fit, and reports their progress. */
export class Passes {
  count: number = 0;
  readonly #runner: Runner;
  readonly #options: RunOptions;
  #reading: ReadOptions;

  constructor(runner: Runner, reading: ReadOptions, options: RunOptions) {
    this.#runner = runner;
    this.#reading = reading;
    this.#options = options;
  }

  get signal(): AbortSignal | undefined {
    return this.#options.signal;
  }

  /** Has every later pass read the columns alike. */
  readWith(readings: ReadonlyMap<string, Reading>): void {
    this.#reading = { ...this.#reading, readings };
  }

  run<Name extends Kind>(kind: Name, request: RequestOf<Name>): Promise<SumsOf<Name>> {
    const { onProgress, signal } = this.#options;
    const stage = `pass ${++this.count}: ${STAGES[kind]}`;
    const report: Parameters<Runner>[1] = (progress) => {
      onProgress?.({ ...progress, stage });
      signal?.throwIfAborted();
    };
    report({ done: 0, total: 1 });
    return this.#runner({ kind, reading: this.#reading, request }, report) as Promise<SumsOf<Name>>;
  }
}
