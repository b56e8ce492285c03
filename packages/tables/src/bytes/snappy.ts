// In Snappy's format, an element's tag has its kind in two bits. A literal's length, less one, is in the other six, or
// from 60 on in the next one to four bytes.
const KIND_BITS = 0b11;
const LONG_LITERAL = 60;

/**
 * Fills `plain` from data that Snappy could not pack, as measured numbers mostly are: it is then stored in a few runs,
 * and copying those is several times as fast as a decoder. Returns false for any other data.
 */
export function copyLiterals(packed: Uint8Array, plain: Uint8Array): boolean {
  let position = packed.findIndex((byte) => byte < 0x80) + 1;
  let filled = 0;
  while (position < packed.length) {
    const tag = packed[position++];
    if (tag & KIND_BITS) return false;
    const lengthBytes = Math.max(0, (tag >> 2) - LONG_LITERAL + 1);
    let length = lengthBytes > 0 ? 1 : (tag >> 2) + 1;
    for (let k = 0; k < lengthBytes; k++) length += packed[position++] * 256 ** k;
    if (!(position + length <= packed.length && filled + length <= plain.length)) return false;
    plain.set(packed.subarray(position, position + length), filled);
    position += length;
    filled += length;
  }
  return filled === plain.length;
}
