import { expect } from "vitest";

/** The numbers agree one by one, to within `tolerance` of the largest that is expected (or of 1). */
export function expectNear(actual, expected, tolerance = 1e-13) {
  const [found, wanted] = [actual, expected].map((values) => (typeof values === "number" ? [values] : values));
  expect(found.length).toBe(wanted.length);
  let [error, size] = [0, 1];
  for (let k = 0; k < wanted.length; k++) {
    error = Math.max(error, Math.abs(found[k] - wanted[k]));
    size = Math.max(size, Math.abs(wanted[k]));
  }
  expect(error / size).toBeLessThanOrEqual(tolerance);
}
