import { BINARY } from "../generated/binary.js";

/** The functions of assembly/index.ts, which documents them. Addresses and strides are in bytes. */
export type Kernels = Record<
  | "addColumns"
  | "addProducts"
  | "addWeighted"
  | "addWidened"
  | "blend"
  | "copy"
  | "describe"
  | "dot"
  | "dotColumns"
  | "exceeding"
  | "exp"
  | "extrapolate"
  | "factorRows"
  | "log"
  | "logLoss"
  | "mirror"
  | "narrow"
  | "removeFactorRow"
  | "rescale"
  | "solveLower"
  | "solveUpper"
  | "sparseAdd"
  | "sparseAddColumns"
  | "sparseDot"
  | "sparseDotColumns"
  | "sparseMeasureColumns"
  | "sparseWeightedDot"
  | "timesSingle"
  | "weightedDot"
  | "zero",
  (...parameters: number[]) => number
>;

export const PAGE_BYTES: number = 65536;
export const MAX_PAGES: number = 65536;

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

// Views of a shared memory stay valid when it grows. Any page may create one; only passing it on needs isolation.
export const memory: WebAssembly.Memory = new WebAssembly.Memory({ initial: 4, maximum: MAX_PAGES, shared: true });
export const compiled: WebAssembly.Module = new WebAssembly.Module(decode(BINARY));
// A copy, since V8 is slow to look up a member of the frozen exports.
export const kernels: Kernels = { ...new WebAssembly.Instance(compiled, { env: { memory } }).exports } as Kernels;
