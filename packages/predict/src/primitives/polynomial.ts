export const BASES = ["monomial", "legendre", "orthonormal"] as const;
export type Basis = (typeof BASES)[number];

/**
 * The polynomials of one column: xᵈ, or the Legendre polynomial P_d(t), where t maps `range` onto [−1, 1] and
 * P_d(1) = 1. `orthonormal` is √(2d + 1)·P_d(t), whose mean square over the range is 1.
 */
export interface Axis {
  basis: Basis;
  range: [low: number, high: number];
}

/** t = (x − centre) / half. */
export function mapping({ basis, range: [low, high] }: Axis): { centre: number; half: number } {
  if (basis === "monomial") return { centre: 0, half: 1 };
  return { centre: low / 2 + high / 2, half: high / 2 - low / 2 || 1 };
}

/** The a and b of p_d = a·t·p_(d−1) − b·p_(d−2), which for Legendre is Bonnet's recurrence. */
export function recurrence(basis: Basis, degree: number): [a: number, b: number] {
  return basis === "monomial" ? [1, 0] : [(2 * degree - 1) / degree, (degree - 1) / degree];
}

/** What p_d is multiplied by at the end. */
export function norm(basis: Basis, degree: number): number {
  return basis === "orthonormal" ? Math.sqrt(2 * degree + 1) : 1;
}

/** The axis's polynomial of this degree, as a function of x. */
export function polynomial(axis: Axis, degree: number): (x: number) => number {
  const { centre, half } = mapping(axis);
  const steps = Array.from({ length: degree }, (_, below) => recurrence(axis.basis, below + 1));
  const scale = norm(axis.basis, degree);
  return (x) => {
    const t = (x - centre) / half;
    let beforeLast = 0;
    let last = 1;
    for (let d = 0; d < degree; d++) {
      const next = steps[d][0] * t * last - steps[d][1] * beforeLast;
      beforeLast = last;
      last = next;
    }
    return last * scale;
  };
}
