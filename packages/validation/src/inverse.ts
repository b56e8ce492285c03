import { Cholesky, withWorkspace } from "@shrinkfit/linalg/internal";

/** The inverse of a symmetric positive semidefinite matrix, once each diagonal entry has gained `damping` times itself. */
export function inverse(size: number, entry: (a: number, b: number) => number, damping = 0): Float64Array {
  return withWorkspace(1, (space) => {
    const factor = new Cholesky(space);
    factor.extend(size, damping, (a, values, start) => {
      for (let b = 0; b <= a; b++) values[start + b] = entry(a, b);
      values[start + a] ||= 1;
    });
    const values = new Float64Array(size * size);
    const unit = space.scratch(size);
    for (let a = 0; a < size; a++) {
      unit.fill(0)[a] = 1;
      factor.solve(unit);
      values.set(unit, a * size);
    }
    return values;
  });
}
