import { type Failure, failure } from "@shrinkfit/core";
import { BINARY } from "../generated/binary.js";
import { kernels } from "./kernels.js";

const PAGE_BYTES = 2 ** 16;
const FIRST_PAGES = 4;
// The limits to ask for, from WebAssembly's own 4 GiB down to 32 MiB. Phones and limited processes refuse the larger.
const LIMITS = Array.from({ length: 8 }, (_, halvings) => 2 ** (32 - halvings));
const GROWTH = 1.25;

/** The compiled kernels, and the one memory that they work in. */
export interface Runtime {
  readonly compiled: WebAssembly.Module;
  /** Views of a shared memory stay valid when it grows. Any page may create one; only passing it on needs isolation. */
  readonly memory: WebAssembly.Memory;
  /** The bytes that the memory may grow to. */
  readonly limit: number;
}

function compile(): WebAssembly.Module | Failure {
  try {
    const text = atob(BINARY);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    const remedy = "a Content-Security-Policy must have 'wasm-unsafe-eval' in its script-src";
    return failure("no-webassembly", `fitting needs WebAssembly, which cannot be compiled here (${cause}); ${remedy}`);
  }
}

// Cloudflare Workers compile only while a module is first imported. A refusal waits for whoever needs the kernels.
const compiled = compile();
let started: Runtime | undefined;

function largestMemory(): Pick<Runtime, "memory" | "limit"> {
  let cause: unknown;
  for (const limit of LIMITS) {
    try {
      const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: limit / PAGE_BYTES, shared: true });
      return { memory, limit };
    } catch (error) {
      cause = error;
    }
  }
  const remedy = "under a limit on address space, such as ulimit -v, run node --disable-wasm-trap-handler";
  throw failure("no-memory", `fitting needs a WebAssembly memory, which was refused (${cause}); ${remedy}`, RangeError);
}

/** Starts on the first call, since a memory reserves gigabytes of address space. */
export function runtime(): Runtime {
  if (started) return started;
  if (compiled instanceof Error) throw compiled;
  const { memory, limit } = largestMemory();
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  // A copy, since V8 is slow to look up a member of the frozen exports.
  Object.defineProperties(kernels, Object.getOwnPropertyDescriptors(exports));
  started = { compiled, memory, limit };
  return started;
}

function inWords(bytes: number): string {
  return bytes < 2 ** 30 ? `${Math.ceil(bytes / 2 ** 20)} MiB` : `${(bytes / 2 ** 30).toFixed(1)} GiB`;
}

function tooLarge(bytes: number, reason: string): Failure {
  const remedy = "use fewer columns, a sparseMatrix, or stream the rows";
  return failure("too-large", `this problem needs ${inWords(bytes)} or more, but ${reason}: ${remedy}`, RangeError);
}

/** The memory's buffer, once it has at least this many bytes. */
export function growTo(bytes: number): ArrayBufferLike {
  const { memory, limit } = runtime();
  if (bytes > limit) throw tooLarge(bytes, `WebAssembly's memory ends at ${inWords(limit).replace(".0", "")}`);
  const { byteLength } = memory.buffer;
  if (bytes <= byteLength) return memory.buffer;
  try {
    memory.grow(Math.ceil((Math.min(limit, Math.max(bytes, GROWTH * byteLength)) - byteLength) / PAGE_BYTES));
  } catch (cause) {
    throw tooLarge(bytes, `the system would not give that much (${cause})`);
  }
  return memory.buffer;
}
