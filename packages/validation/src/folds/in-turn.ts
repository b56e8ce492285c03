import type { Settings } from "@shrinkfit/solvers/internal";

// How long the event loop may be kept waiting, so that a signal can still be aborted.
const TURN_MILLISECONDS = 50;

/** Settings for the fits inside cross-validation, whose own progress is not reported. */
export function quietly(settings: Settings, threads: number = settings.threads): Settings {
  return { ...settings, threads, report: () => settings.report(undefined) };
}

/** Gives a function to await between steps of work. It lets the event loop turn, if that has waited long enough. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < TURN_MILLISECONDS) return;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  };
}

/** Runs the tasks that `claim` hands out until it gives none, letting the event loop turn now and then. */
export async function inTurn(claim: () => number | undefined, run: (task: number) => void): Promise<void> {
  const pace = pacer();
  for (let task = claim(); task !== undefined; task = claim()) {
    run(task);
    await pace();
  }
}

/** A `claim` that hands out 0, 1, … up to but without `count`. */
export function counter(count: number, next: Int32Array = new Int32Array(1)): () => number | undefined {
  return () => {
    const task = Atomics.add(next, 0, 1);
    return task < count ? task : undefined;
  };
}
