// Two-sided tails keep their relative accuracy however small they are, since p-values are read by their exponent.

/** b₀ + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method. `term` gives aₖ and bₖ. */
function continuedFraction(first: number, term: (k: number) => [number, number]): number {
  const away = (value: number): number => value || 1e-300;
  let [value, upper, lower] = [away(first), away(first), 0];
  for (let k = 1, change = 0; Math.abs(change - 1) > 1e-15 && k < 1e5; k++) {
    const [a, b] = term(k);
    upper = away(b + a / upper);
    lower = 1 / away(b + a * lower);
    change = upper * lower;
    value *= change;
  }
  return value;
}

/** P(|Z| > z): by the series of the integral near 0, and by Laplace's fraction for the Mills ratio beyond. */
function normalTail(z: number): number {
  const density = Math.sqrt(2 / Math.PI) * Math.exp((-z * z) / 2);
  if (z > 2) return density / continuedFraction(z, (k) => [k, z]);
  let sum = 0;
  for (let k = 0, term = z; term > 1e-17; k++, term *= (z * z) / (2 * k + 1)) sum += term;
  return 1 - density * sum;
}

/** Γ(a + ½)/Γ(a), by its asymptotic series once the recurrence has made a large. */
function gammaRatio(a: number): number {
  if (a < 50) return (gammaRatio(a + 1) * a) / (a + 0.5);
  return Math.sqrt(a) * Math.exp(-1 / (8 * a) + 1 / (192 * a ** 3) - 1 / (640 * a ** 5));
}

/** The continued fraction of the incomplete beta function (Abramowitz and Stegun, 26.5.8). */
function betaFraction(x: number, a: number, b: number): number {
  return continuedFraction(1, (k) => {
    const m = k >> 1;
    return [(x * (k % 2 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + k - 1) * (a + k)), 1];
  });
}

/** P(|T| > t) for Student's T, which is the normal distribution at infinite `freedom`. */
export function twoSidedTail(t: number, freedom: number): number {
  if (!Number.isFinite(t)) return Number.isNaN(t) ? 1 : 0;
  if (freedom === Infinity) return normalTail(Math.abs(t));
  const [a, rest] = [freedom / 2, (t * t) / (freedom + t * t)];
  const front = Math.exp(-a * Math.log1p((t * t) / freedom)) * Math.sqrt(rest / Math.PI) * gammaRatio(a);
  return rest > 1.5 / (a + 2.5)
    ? front / a / betaFraction(1 - rest, a, 0.5)
    : 1 - (2 * front) / betaFraction(rest, 0.5, a);
}

/** The t within which |T| lies with this probability. */
export function criticalValue(level: number, freedom: number): number {
  let [low, high] = [0, 1];
  while (twoSidedTail(high, freedom) > 1 - level) [low, high] = [high, 2 * high];
  while (high - low > 1e-13 * high) {
    const middle = (low + high) / 2;
    if (twoSidedTail(middle, freedom) > 1 - level) low = middle;
    else high = middle;
  }
  return high;
}
