import type { Solver } from "../outer/solver.js";

// A larger solver would pin too much memory, and outlasts the compiler's warm-up anyway.
const MOST_KEPT = 200_000;
const kept = new Map<unknown, Solver>();

/**
 * Holds on to the last solver of each kind. Once no object of a class is left, V8 forgets its shape and discards the
 * machine code that relied on it, so that every fit after a garbage collection would start cold.
 */
export function keepWarm(solver: Solver): void {
  const { smooth, terms } = solver;
  if (smooth.rows + terms.size <= MOST_KEPT && terms.size > 1) kept.set(smooth.constructor, solver);
}
