import { failure, text } from "@shrinkfit/core";
import type { Walker } from "./walker.js";

// Below this share of the largest useful λ, a budget that still holds is taken to be slack.
const SLACK = 1e-13;
const MOST_RAISES = 40;
const MOST_ITERATIONS = 100;
// The search ends when λ is pinned to the first share of itself, or the cost to the second of the budget.
const SAME_LAMBDA = 1e-14;
const SAME_COST = 1e-12;

/**
 * Moves to the least loss whose coefficients cost at most `budget`. Their cost falls as λ rises, so the equivalent λ
 * is bracketed and then found by the Illinois variant of false position, on ln λ.
 */
export function spendBudget(walker: Walker, budget: number): void {
  const { solver } = walker;
  const { set } = solver;
  const { cost } = solver.terms.penalty;
  if (!cost) {
    const message = "budget needs lasso() or ridge(): no other penalty has a norm to bound; give lambda instead";
    throw failure("conflicting-options", message, RangeError);
  }
  const overspend = (lambda: number): number => {
    walker.goExactlyTo(lambda, true);
    let spent = 0;
    for (let a = 0; a < set.count; a++) spent += set.multipliers[a] * cost(set.values[a]);
    return spent - budget;
  };

  let high = walker.largest ?? walker.automaticGrid()[0];
  let atHigh = overspend(high);
  for (let tries = 0; atHigh > 0; tries++) {
    if (tries === MOST_RAISES)
      throw failure(
        "budget-too-small",
        text`no coefficients within their bounds fit a budget of ${budget}`,
        RangeError,
      );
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
    solver.accept(0, solver.converged);
    return;
  }
  for (let iteration = 0, side = 0; iteration < MOST_ITERATIONS && high > low * (1 + SAME_LAMBDA); iteration++) {
    const lambda = low * (high / low) ** (atLow / (atLow - atHigh));
    const over = overspend(lambda);
    if (Math.abs(over) <= SAME_COST * budget) return;
    if (over > 0) [low, atLow, atHigh] = [lambda, over, side > 0 ? atHigh / 2 : atHigh];
    else [high, atHigh, atLow] = [lambda, over, side < 0 ? atLow / 2 : atLow];
    side = over;
  }
}
