import { failure, show } from "@shrinkfit/core";
import { range } from "@shrinkfit/linalg/internal";

/** A source of reproducible draws. */
export interface Random {
  /** A draw from the open interval (0, 1). */
  uniform(): number;
  /** A standard normal draw. */
  normal(): number;
  /** 0 … length − 1 in a random order. */
  permutation(length: number): Int32Array;
}

/** Reproducible draws: SplitMix32, with Box–Muller normals. Only the low 32 bits of the seed count. */
export function seededRandom(seed = 1): Random {
  if (!Number.isInteger(seed))
    throw failure("bad-option", `seed must be a whole number, but it is ${show(seed)}`, RangeError);
  let state = seed | 0;
  const uniform = (): number => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (((bits ^ (bits >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
  return {
    uniform,
    normal: (): number => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
    permutation(length: number): Int32Array {
      const order = range(length);
      for (let k = length - 1; k > 0; k--) {
        const other = Math.floor(uniform() * (k + 1));
        const moved = order[k];
        order[k] = order[other];
        order[other] = moved;
      }
      return order;
    },
  };
}
