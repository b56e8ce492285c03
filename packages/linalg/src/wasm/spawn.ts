/** The little of a worker that Node's and the browser's have in common. */
export interface Thread {
  post(message: unknown): void;
  /** Whether it keeps a Node process alive. At first it does not. */
  hold(alive: boolean): void;
  stop(): void;
}

export interface ThreadEvents {
  onMessage?(message: unknown): void;
  onError(error: Error): void;
}

interface NodeWorker {
  postMessage(message: unknown): void;
  on(event: string, listener: (value: never) => void): void;
  ref(): void;
  unref(): void;
  terminate(): void;
}

interface NodeModules {
  "node:os": { availableParallelism(): number };
  "node:worker_threads": { Worker: new (source: string, options: object) => NodeWorker };
}

// Node's modules are fetched at run time, so that a bundler for the browser sees no import of them.
const host = globalThis as {
  process?: { getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name] };
  document?: unknown;
  crossOriginIsolated?: boolean;
};
let cores = 0;

/** The threads that can be used here: one on a browser's main thread, and on a page without cross-origin isolation. */
export function availableThreads(): number {
  // WebKitGTK withholds SharedArrayBuffer even from a page that is isolated.
  const canShare = host.crossOriginIsolated && typeof SharedArrayBuffer === "function";
  cores ||=
    host.process?.getBuiltinModule?.("node:os").availableParallelism() ??
    (canShare && !host.document && typeof Worker === "function" ? navigator.hardwareConcurrency : 1);
  return cores;
}

/** Starts a worker from text, which survives any bundler. The text defines `receive(message, reply)`. */
export function spawn(source: string, { onMessage, onError }: ThreadEvents): Thread {
  const threads = host.process?.getBuiltinModule?.("node:worker_threads");
  if (threads) {
    const listen = `{ const port = process.getBuiltinModule("node:worker_threads").parentPort;
      port.on("message", (message) => receive(message, (answer) => port.postMessage(answer))); }`;
    const worker = new threads.Worker(`${source};\n${listen}`, { eval: true, execArgv: [] });
    if (onMessage) worker.on("message", onMessage);
    worker.on("error", onError);
    worker.on("exit", (code: number) => onError(new Error(`it exited with code ${code}`)));
    worker.unref();
    return {
      post: (message) => worker.postMessage(message),
      hold: (alive) => (alive ? worker.ref() : worker.unref()),
      stop: () => worker.terminate(),
    };
  }
  const listen = "onmessage = (event) => receive(event.data, (answer) => postMessage(answer));";
  const worker = new Worker(URL.createObjectURL(new Blob([`${source};\n${listen}`], { type: "text/javascript" })));
  worker.onmessage = (event) => onMessage?.(event.data);
  worker.onerror = (event) => onError(new Error(event.message));
  return { post: (message) => worker.postMessage(message), hold: () => {}, stop: () => worker.terminate() };
}
