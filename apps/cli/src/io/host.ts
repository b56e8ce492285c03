import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Launch, Reply, Request } from "../host/protocol.js";

export const launch: Launch = workerData;

const port = parentPort as MessagePort;
const waiting = new Map<number, (error?: string) => void>();
let lastId = 0;

port.on("message", ({ id, error }: Reply) => {
  waiting.get(id)?.(error);
  waiting.delete(id);
});

/** Reaches the main thread at once, even from the middle of a long computation. */
export function tell(request: Request): void {
  port.postMessage(request);
}

/** Resolves when the main thread has done it, which holds a fast writer back. */
export function ask(request: Request): Promise<void> {
  const id = ++lastId;
  port.postMessage({ ...request, id });
  return new Promise((resolve, reject) => waiting.set(id, (error) => (error ? reject(new Error(error)) : resolve())));
}
