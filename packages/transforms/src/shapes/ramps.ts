import { writeDate } from "@shrinkfit/cells";

/** 0 up to one knot, 1 from another on, and straight between. */
export interface Ramp {
  /** At each knot. */
  values: number[];
  /** Such as `18..35`. */
  label: string;
  /** How often the whole range was halved to give its width. */
  depth: number;
}

const short = (value: number): string => String(Number(value.toPrecision(6)));

/** One ramp over all the knots, then one over each half, each quarter, and so on. Any curve on the knots is a sum of them. */
export function rampsOn(knots: readonly number[], dates = false): Ramp[] {
  const write = dates ? writeDate : short;
  const spans = [{ from: 0, to: knots.length - 1, depth: 0 }];
  for (const { from, to, depth } of spans) {
    const middle = (from + to) >> 1;
    if (middle > from) spans.push({ from, to: middle, depth: depth + 1 }, { from: middle, to, depth: depth + 1 });
  }
  return spans.map(({ from, to, depth }) => ({
    values: knots.map((knot) => Math.min(Math.max((knot - knots[from]) / (knots[to] - knots[from]), 0), 1)),
    label: `${write(knots[from])}..${write(knots[to])}`,
    depth,
  }));
}

/** The penalty factor of a ramp: the narrower ones are the more numerous, and must earn their place a little more. */
export function rampFactor({ depth }: Pick<Ramp, "depth">): number {
  return depth === 0 ? 1 : 1.2 * 1.05 ** depth;
}
