import { kernels } from "./kernels.js";
import { growTo } from "./runtime.js";

// Blocks start on cache lines and end in padding, so a kernel may touch the other half of an odd-sized vector's last pair.
const ALIGNMENT = 64;

/** The blocks in use, in order of address. */
const blocks: { start: number; end: number }[] = [];
let buffer: ArrayBufferLike = new ArrayBuffer(0);

function reserve(bytes: number): number {
  const size = (Math.floor(bytes / ALIGNMENT) + 1) * ALIGNMENT;
  let start = ALIGNMENT;
  let place = 0;
  for (; place < blocks.length && blocks[place].start - start < size; place++) start = blocks[place].end;
  const end = start + size;
  if (end > buffer.byteLength) buffer = growTo(end);
  blocks.splice(place, 0, { start, end });
  return start;
}

function free(start: number): void {
  blocks.splice(
    blocks.findLastIndex((block) => block.start === start),
    1,
  );
}

/** How many bytes WebAssembly's memory has grown to. It never shrinks, but is reused. */
export function memoryBytes(): number {
  return buffer.byteLength;
}

/** Owns arrays in WebAssembly's memory, the only kind that the kernels can reach, until it is closed. */
export class Workspace {
  readonly #starts: number[] = [];
  readonly #borrowed: unknown[] = [];

  /** `threads` is how many the block operations on this workspace's arrays may use. */
  constructor(readonly threads: number = 1) {}

  #reserve(bytes: number): number {
    const start = reserve(bytes);
    this.#starts.push(start);
    return start;
  }

  /** Numbers with arbitrary contents, for a caller that overwrites them. */
  scratch(length: number): Float64Array {
    const start = this.#reserve(8 * length);
    return new Float64Array(buffer, start, length);
  }

  zeros(length: number): Float64Array {
    const numbers = this.scratch(length);
    kernels.zero(numbers.byteOffset, 8 * length);
    return numbers;
  }

  copy(values: ArrayLike<number>): Float64Array {
    const numbers = this.scratch(values.length);
    numbers.set(values);
    return numbers;
  }

  /** Integers with arbitrary contents. */
  integers(length: number): Int32Array {
    const start = this.#reserve(4 * length);
    return new Int32Array(buffer, start, length);
  }

  /** 0, 1, 2, … */
  counting(length: number): Int32Array {
    const integers = this.integers(length);
    for (let k = 0; k < length; k++) integers[k] = k;
    return integers;
  }

  release(array: Float64Array | Int32Array): void {
    this.#starts.splice(this.#starts.lastIndexOf(array.byteOffset), 1);
    free(array.byteOffset);
  }

  /** Keeps a value for as long as the workspace is open, even if whoever holds the handle lives on. */
  borrow<Value>(value: Value): () => Value {
    const place = this.#borrowed.push(value) - 1;
    return () => this.#borrowed[place] as Value;
  }

  close(): void {
    this.#borrowed.length = 0;
    while (this.#starts.length > 0) free(this.#starts.pop() as number);
  }
}

/** Runs `work` with a workspace that is closed afterwards, so the result must not hold any of its arrays. */
export function withWorkspace<Result>(threads: number, work: (space: Workspace) => Result): Result {
  const space = new Workspace(threads);
  try {
    return work(space);
  } finally {
    space.close();
  }
}
