/** The positions of the `count` largest values above 0, from the largest down. A tie goes to the earlier. */
export function largest(values: ArrayLike<number>, count: number): number[] {
  const best: number[] = [];
  for (let at = 0; at < values.length; at++) {
    if (!(values[at] > (best.length < count ? 0 : values[best[count - 1]]))) continue;
    best.splice(best.findLastIndex((other) => values[other] >= values[at]) + 1, 0, at);
    best.length = Math.min(best.length, count);
  }
  return best;
}
