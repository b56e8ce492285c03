import type { PathData } from "@shrinkfit/solvers/internal";
import type { PathSummary } from "../types/result.js";

/** The course of each coefficient that is not 0 somewhere on the path. */
export function pathTerms(
  { features, solutions }: PathData,
  names: readonly string[],
  sds: ArrayLike<number>,
  labels?: readonly string[],
): PathSummary["terms"] {
  const courses = new Map<number, Float64Array>();
  solutions.forEach(({ indices, values }, step) => {
    for (let k = 0; k < indices.length; k++) {
      const course = courses.get(indices[k]) ?? new Float64Array(solutions.length);
      courses.set(indices[k], course);
      course[step] = values[k];
    }
  });
  const several = solutions[0].intercepts.length > 1;
  return [...courses]
    .sort(([a], [b]) => a - b)
    .map(([index, coefficients]) => ({
      name: names[index % features],
      ...(several && { label: labels?.[Math.floor(index / features)] }),
      sd: sds[index % features],
      coefficients,
    }));
}
