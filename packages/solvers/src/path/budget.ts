import type { Walker } from "./walker.js";

// Below this share of the largest useful λ, a budget that still holds is taken to be slack.
const SLACK = 1e-13;

/**
 * Moves to the least loss whose coefficients cost at most `budget`. Their cost falls as λ rises, so the equivalent λ
 * is bracketed and then found by the Illinois variant of false position, on ln λ.
 */
export function spendBudget(walker: Walker, budget: number): void {
  const { solver } = walker;
  const { set } = solver;
  const { cost } = solver.terms.penalty;
  if (!cost)
    throw new RangeError("budget needs lasso() or ridge(): no other penalty has a norm to bound; give lambda instead");
  const overspend = (lambda: number): number => {
    walker.goTo(lambda, true);
    let spent = 0;
    for (let a = 0; a < set.count; a++) spent += set.multipliers[a] * cost(set.values[a]);
    return spent - budget;
  };

  let high = walker.largest ?? walker.automaticGrid()[0];
  let atHigh = overspend(high);
  for (let tries = 0; atHigh > 0; tries++) {
    if (tries === 40) throw new RangeError(`no coefficients within their bounds fit a budget of ${budget}`);
    high *= 100;
    atHigh = overspend(high);
  }
  if (atHigh === 0) return;
  const floor = SLACK * high;
  let [low, atLow] = [high, atHigh];
  while (atLow <= 0 && low > floor) {
    [high, atHigh] = [low, atLow];
    low /= 4;
    atLow = overspend(low);
  }
  if (atLow <= 0) {
    // Where many fits are unpenalized optima, the shortest may be over the budget although this one is not.
    if (overspend(0) > 0) overspend(low);
    solver.lambda = 0;
    return;
  }
  for (let iteration = 0, side = 0; iteration < 100 && high > low * (1 + 1e-14); iteration++) {
    const lambda = low * (high / low) ** (atLow / (atLow - atHigh));
    const over = overspend(lambda);
    if (Math.abs(over) <= 1e-12 * budget) return;
    if (over > 0) [low, atLow, atHigh] = [lambda, over, side > 0 ? atHigh / 2 : atHigh];
    else [high, atHigh, atLow] = [lambda, over, side < 0 ? atLow / 2 : atLow];
    side = over;
  }
}
