/** How many of the rising `values` are at most x. */
export function countUpTo(values: ArrayLike<number>, x: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where x lies among the knots: 2.25 is a quarter of the way from knot 2 to knot 3. It stays within the ends. */
export function placeAmong(knots: ArrayLike<number>, x: number): number {
  const next = countUpTo(knots, x);
  if (next === 0 || next === knots.length) return Math.max(next - 1, 0);
  return next - 1 + (x - knots[next - 1]) / (knots[next] - knots[next - 1]);
}

/** The curve that has these values at the knots, is straight between them, and level beyond. */
export function interpolate(knots: ArrayLike<number>, values: ArrayLike<number>, x: number): number {
  const place = placeAmong(knots, x);
  const below = Math.floor(place);
  return values[below] + (place - below) * (values[Math.ceil(place)] - values[below]);
}
