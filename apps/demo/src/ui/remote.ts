import { wrap } from "comlink";

export interface Connection<Api> {
  /** Calls into the worker. It rejects, rather than hangs, when the worker fails or is ended. */
  call<Result>(ask: (api: ReturnType<typeof wrap<Api>>) => Promise<Result>): Promise<Result>;
  end(): void;
}

export function connect<Api>(worker: Worker): Connection<Api> {
  const api = wrap<Api>(worker);
  const waiting = new Set<(error: Error) => void>();
  let failure: Error | undefined;

  function fail(message: string): void {
    failure = new Error(message);
    for (const reject of waiting) reject(failure);
  }
  worker.addEventListener("error", ({ message }) => fail(`The worker failed: ${message ?? "it could not be loaded"}.`));

  return {
    call: (ask) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.add(reject);
        ask(api)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    end() {
      worker.terminate();
      fail("The work was cancelled.");
    },
  };
}
