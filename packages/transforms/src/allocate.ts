const SLAB = 2 ** 14;

let slab = new ArrayBuffer(0);
let used = 0;

/** Zeros for a column. Short ones share a buffer, since on wide data making one each costs more than filling it. */
export function allocate(length: number): Float64Array {
  if (length > SLAB / 4) return new Float64Array(length);
  if (8 * (used + length) > slab.byteLength) [slab, used] = [new ArrayBuffer(8 * SLAB), 0];
  used += length;
  return new Float64Array(slab, 8 * (used - length), length);
}
