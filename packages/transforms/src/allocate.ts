import { Slab } from "@shrinkfit/linalg/internal";

const slab = new Slab(2 ** 17);

/** Zeros for a column. */
export function allocate(length: number): Float64Array {
  return slab.numbers(length);
}
