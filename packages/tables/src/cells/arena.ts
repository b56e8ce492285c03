const SLAB_BYTES = 2 ** 20;
/** A longer array gets a buffer of its own, which is freed as soon as it is outgrown. */
const MOST_SHARED_BYTES = 2 ** 13;

/** Hands out zeroed arrays. Short ones share their buffers, since a buffer for each of 20,000 columns costs more than their cells. */
export class Arena {
  #slab = new ArrayBuffer(0);
  #used = 0;

  take<Cells>(
    Kind: { new (buffer: ArrayBuffer, start: number, length: number): Cells; BYTES_PER_ELEMENT: number },
    length: number,
  ): Cells {
    const bytes = 8 * Math.ceil((length * Kind.BYTES_PER_ELEMENT) / 8);
    if (bytes > MOST_SHARED_BYTES) return new Kind(new ArrayBuffer(bytes), 0, length);
    if (this.#used + bytes > this.#slab.byteLength) {
      // Slabs start small, so that a table of one row is small too.
      this.#slab = new ArrayBuffer(Math.min(2 * this.#slab.byteLength + 4 * bytes, SLAB_BYTES));
      this.#used = 0;
    }
    this.#used += bytes;
    return new Kind(this.#slab, this.#used - bytes, length);
  }
}
