import type { DenseMatrix } from "@shrinkfit/linalg";
import { Cholesky, withWorkspace } from "@shrinkfit/linalg/internal";

// A column is nearly dependent when the earlier ones leave less than this share of its variance.
const UNEXPLAINED = 0.01;
const ROUNDING = 1e-6;

/**
 * From a Gram matrix: each column that earlier ones nearly explain, after those of them whose part in it exceeds what is
 * left over. The closest dependence comes first.
 */
export function dependentSets({ columns, values }: DenseMatrix): number[][] {
  const lengths = Array.from({ length: columns }, (_, j) => Math.sqrt(values[j * columns + j]));
  const correlation = (a: number, b: number): number => values[a * columns + b] / (lengths[a] * lengths[b]);
  return withWorkspace(1, (space) => {
    const factor = new Cholesky(space);
    const parts = space.scratch(columns);
    const basis: number[] = [];
    const sets: { members: number[]; left: number }[] = [];
    for (let j = 0; j < columns; j++) {
      const row = basis.map((other) => correlation(j, other));
      parts.set(row);
      factor.solve(parts);
      const left = Math.max(
        0,
        row.reduce((rest, value, a) => rest - value * parts[a], 1),
      );
      if (left < UNEXPLAINED) {
        sets.push({ members: [...basis.filter((_, a) => Math.abs(parts[a]) > Math.sqrt(left) + ROUNDING), j], left });
      } else factor.extend(basis.push(j), 0, (_, target, start) => target.set([...row, 1], start));
    }
    return sets.sort((a, b) => a.left - b.left).flatMap(({ members }) => (members.length > 1 ? [members] : []));
  });
}
