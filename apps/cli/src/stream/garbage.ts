import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

// V8 lets about 100 MB of dead buffers pile up on each thread, on top of those in use.
const MOST_BUFFER_BYTES = 80 * 2 ** 20;

setFlagsFromString("--expose-gc");
// Otherwise buffers are freed some time after a collection, when a core is idle.
setFlagsFromString("--no-concurrent-array-buffer-sweeping");
const collect: () => void = runInNewContext("gc");

/** Frees this thread's dead buffers, if it holds many. */
export function trimBuffers(): void {
  if (process.memoryUsage().arrayBuffers > MOST_BUFFER_BYTES) collect();
}
