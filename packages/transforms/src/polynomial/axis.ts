import { type Axis, mapping, norm, recurrence } from "@shrinkfit/predict/internal";
import { allocate } from "../allocate.js";
import { denseValues, type Vector } from "../vector.js";

export type { Axis, Basis } from "@shrinkfit/predict/internal";

function mapInto(t: Float64Array, x: Float64Array, axis: Axis, hold: boolean): void {
  const { centre, half } = mapping(axis);
  const low = hold ? axis.range[0] : Number.NEGATIVE_INFINITY;
  const high = hold ? axis.range[1] : Number.POSITIVE_INFINITY;
  for (let k = 0; k < t.length; k++) t[k] = (Math.min(Math.max(x[k], low), high) - centre) / half;
}

/** The polynomials of degree 1 to `degree` at each value. With `hold`, a value beyond the range counts as its edge. */
export function ladder(input: Vector, length: number, axis: Axis, degree: number, hold: boolean): Vector[] {
  const keepsZeros = axis.basis === "monomial" && (!hold || (axis.range[0] <= 0 && axis.range[1] >= 0));
  const rows = keepsZeros ? input.rows : undefined;
  const x = keepsZeros ? input.values : denseValues(input, length);
  // Making an array costs more than filling it, so all the steps share one.
  const all = allocate(degree * x.length);
  const steps = [all.subarray(0, x.length)];
  const t = steps[0];
  mapInto(t, x, axis, hold);
  for (let d = 2; d <= degree; d++) {
    const [a, b] = recurrence(axis.basis, d);
    const last = steps[d - 2];
    const next = all.subarray((d - 1) * x.length, d * x.length);
    if (d === 2) for (let k = 0; k < t.length; k++) next[k] = a * t[k] * t[k] - b;
    else {
      const beforeLast = steps[d - 3];
      for (let k = 0; k < t.length; k++) next[k] = a * t[k] * last[k] - b * beforeLast[k];
    }
    steps.push(next);
  }
  return steps.map((values, below) => {
    const factor = norm(axis.basis, below + 1);
    if (factor !== 1) for (let k = 0; k < values.length; k++) values[k] *= factor;
    return { values, rows };
  });
}

/** The polynomial of this degree in ordinary powers of x: entry k multiplies xᵏ. */
export function powersOf(axis: Axis, degree: number): number[] {
  const { centre, half } = mapping(axis);
  let [beforeLast, last]: number[][] = [[], [1]];
  for (let d = 1; d <= degree; d++) {
    const [a, b] = recurrence(axis.basis, d);
    const next = Array.from(
      { length: d + 1 },
      (_, k) => (a * ((last[k - 1] ?? 0) - centre * (last[k] ?? 0))) / half - b * (beforeLast[k] ?? 0),
    );
    [beforeLast, last] = [last, next];
  }
  return last.map((value) => value * norm(axis.basis, degree));
}
