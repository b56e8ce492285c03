import type { RunOptions } from "./types/options.js";

/** Runs an async call so that an `onProgress` whose promise rejects ends it, as one that throws does. */
export async function watching<Options extends RunOptions, Result>(
  options: Options,
  run: (options: Options) => Promise<Result>,
): Promise<Result> {
  const { onProgress, signal } = options;
  if (!onProgress) return run(options);
  const stop = new AbortController();
  let told: Promise<unknown> = Promise.resolve();
  const result = await run({
    ...options,
    signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
    onProgress(progress) {
      const telling = Promise.resolve(onProgress(progress)).catch((error) => stop.abort(error));
      told = told.then(() => telling);
    },
  });
  await told;
  stop.signal.throwIfAborted();
  return result;
}

/** Awaited between long steps, it lets the event loop turn, and honours an abort. */
export async function pause({ signal }: RunOptions): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
}
