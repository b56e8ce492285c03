import "./thrown.js";
import { failure } from "@shrinkfit/core";
import { type Remote, wrap } from "comlink";
import { unreachable } from "./problem.js";

export interface Connection<Api> {
  /** Calls into the worker. It rejects, rather than hangs, when the worker fails or is ended. */
  call<Result>(ask: (api: Remote<Api>) => Promise<Result>): Promise<Result>;
  /** Stops whatever the worker is doing, and frees what it holds. */
  end(): void;
}

/** A worker that starts at the first call, and again at the first call after it has failed or been ended. */
export function connect<Api>(start: () => Worker): Connection<Api> {
  const waiting = new Set<(error: Error) => void>();
  let running: { worker: Worker; api: Remote<Api> } | undefined;

  function stop(reason: Error): void {
    running?.worker.terminate();
    running = undefined;
    for (const reject of waiting) reject(reason);
    waiting.clear();
  }

  function launch(): NonNullable<typeof running> {
    const worker = start();
    // A script that did not arrive gives an event with no message.
    worker.addEventListener("error", ({ message }) =>
      stop(message ? failure("worker-failed", `The worker failed: ${message}.`) : unreachable("Part of this site")),
    );
    return { worker, api: wrap<Api>(worker) };
  }

  return {
    call: (ask) =>
      new Promise((resolve, reject) => {
        running ??= launch();
        waiting.add(reject);
        ask(running.api)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    end: () => stop(failure("cancelled", "The work was cancelled.")),
  };
}
