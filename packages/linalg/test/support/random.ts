/** `length` values, each made from its index. */
export const tabulate = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Σ term(index), for the indices below `length`. */
export function sum(length, term) {
  let total = 0;
  for (let index = 0; index < length; index++) total += term(index);
  return total;
}

/** Seeded draws, from a counter put through MurmurHash3's finalizer. */
export function seeded(seed) {
  let counter = Math.imul(seed, 0x2c1b3c6d);
  const uniform = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return {
    uniform,
    normal,
    normals: (length) => tabulate(length, normal),
    choose: (choices) => choices[Math.floor(uniform() * choices.length)],
    shuffled: (length) =>
      tabulate(length, (index) => [uniform(), index])
        .sort((a, b) => a[0] - b[0])
        .map(([, index]) => index),
  };
}
