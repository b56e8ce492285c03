import { spawn, type Thread } from "@shrinkfit/linalg/internal";
import type { Answer, PortableJob } from "./portable.js";

// A worker holds a copy of its last fold's data, so an idle one is let go.
const IDLE_MILLISECONDS = 10_000;

export interface Listener {
  onAnswer(answer: Answer): void;
  onError(error: Error): void;
}

const workers = new Set<Thread>();
const listeners = new Map<number, Listener>();
let idle: ReturnType<typeof setTimeout> | undefined;

export function hasWorkers(): boolean {
  return workers.size > 0;
}

function start(source: string): void {
  const worker = spawn(source, {
    onMessage: (answer) => listeners.get((answer as Answer).id)?.onAnswer(answer as Answer),
    onError: (cause) => {
      if (!workers.delete(worker)) return;
      const error = new Error(`a worker thread failed (${cause.message}); pass threads: 1 to do without workers`, {
        cause,
      });
      for (const listener of listeners.values()) listener.onError(error);
    },
  });
  workers.add(worker);
}

function stopAll(): void {
  for (const worker of workers) worker.stop();
  workers.clear();
}

/**
 * Offers a job to `count` workers, starting those that are missing. The function that it returns withdraws the job, and is
 * told whether a worker may still be busy with it.
 */
export async function offer(job: PortableJob, count: number, listener: Listener): Promise<(busy: boolean) => void> {
  const { SOURCE } = await import("../generated/fold-worker.js");
  clearTimeout(idle);
  while (workers.size < count) start(SOURCE);
  listeners.set(job.id, listener);
  for (const worker of [...workers].slice(0, count)) {
    worker.hold(true);
    worker.post(job);
  }
  return (busy) => {
    listeners.delete(job.id);
    if (listeners.size > 0) return;
    if (busy) stopAll();
    for (const worker of workers) worker.hold(false);
    idle = setTimeout(stopAll, IDLE_MILLISECONDS);
    (idle as { unref?(): void }).unref?.();
  };
}
