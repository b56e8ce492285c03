const [LOWEST, HIGHEST] = [1e-100, 1e100];
const HALVINGS = 64;

/** The least λ that passes a test which fails below it, if there is one in any sensible range. */
export function leastLambda(passes: (lambda: number) => boolean): number | undefined {
  let [low, high] = [LOWEST, HIGHEST];
  if (!passes(high)) return undefined;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = Math.sqrt(low) * Math.sqrt(high);
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return low > LOWEST ? high : undefined;
}
