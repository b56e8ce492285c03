/** At most `count` items, evenly spaced, with the first and the last. */
export function thin<Item>(items: ArrayLike<Item>, count: number): Item[] {
  if (items.length <= count) return Array.from(items);
  return Array.from({ length: count }, (_, k) => items[Math.round((k * (items.length - 1)) / (count - 1))]);
}

/** A point of a figure, in the units of its axes. */
export interface Point {
  x: number;
  y: number;
}

/** A scatter plot gains nothing from more dots than this, and its file grows with each. */
export const MOST_DOTS = 1200;
