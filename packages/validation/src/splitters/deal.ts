import { seededRandom } from "../random.js";
import { NEVER_HELD_OUT } from "./split.js";

const ROUNDS = 6;
// On fewer bits than this, the network reaches too few of the possible orders.
const LEAST_HALF_BITS = 4;

/**
 * A seeded shuffle of 0 … length − 1 that needs no memory: a Feistel network on the next even power of two, applied again
 * until it lands in range (Black and Rogaway, 2002).
 */
export function shuffle(length: number, seed?: number, stream = 0): (position: number) => number {
  const random = seededRandom(seed);
  const keys = Int32Array.from({ length: ROUNDS }, () => random.uniform() * 2 ** 32 + stream * 0x9e3779b9);
  const bits = Math.max(LEAST_HALF_BITS, Math.ceil(Math.log2(length + 1) / 2));
  const half = 2 ** bits;
  return (position: number): number => {
    let place = position;
    do {
      let left = Math.floor(place / half) | 0;
      let right = (place - left * half) | 0;
      for (let round = 0; round < ROUNDS; round++) {
        const mixed = Math.imul(right ^ keys[round], 0x21f0aaad);
        const next = left ^ (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> (32 - bits));
        left = right;
        right = next;
      }
      place = left * half + right;
    } while (place >= length);
    return place;
  };
}

export interface Dealer {
  /** Fewer than were asked for, if there are too few rows to hold out. */
  folds: number;
  /** The fold of the row that comes at this position, from 0, among those of its class. */
  foldOf(label: number, position: number): number;
}

/**
 * Deals each class's rows out to the folds in a random order. It needs only the classes' sizes, so rows that arrive in
 * chunks get the folds that they would get in memory. A class's only row is never held out.
 */
export function dealer(sizes: readonly number[], folds: number, seed?: number): Dealer {
  let dealt = 0;
  const classes = sizes.map((size, label) => {
    const first = dealt;
    if (size > 1) dealt += size;
    return size > 1 ? { first, placeOf: shuffle(size, seed, label) } : undefined;
  });
  return {
    folds: Math.min(folds, dealt),
    foldOf(label: number, position: number): number {
      const own = classes[label];
      return own ? (own.first + own.placeOf(position)) % folds : NEVER_HELD_OUT;
    },
  };
}
