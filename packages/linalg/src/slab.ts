/** Hands out zeroed arrays. Short ones share a buffer, since making one each takes longer than filling it. */
export class Slab {
  readonly #bytes: number;
  #buffer = new ArrayBuffer(0);
  #used = 0;

  /** An array that is kept, or cloned, takes a buffer of this size with it. */
  constructor(bytes: number) {
    this.#bytes = bytes;
  }

  /** Returns where the room starts in the present buffer. */
  #take(bytes: number): number {
    if (this.#used + bytes > this.#buffer.byteLength) {
      this.#buffer = new ArrayBuffer(this.#bytes);
      this.#used = 0;
    }
    const start = this.#used;
    this.#used += 8 * Math.ceil(bytes / 8);
    return start;
  }

  numbers(length: number): Float64Array {
    if (32 * length > this.#bytes) return new Float64Array(length);
    const start = this.#take(8 * length);
    return new Float64Array(this.#buffer, start, length);
  }

  integers(length: number): Int32Array {
    if (16 * length > this.#bytes) return new Int32Array(length);
    const start = this.#take(4 * length);
    return new Int32Array(this.#buffer, start, length);
  }
}
