import { failure, show, text } from "@shrinkfit/core";
import { descend, rank, totals } from "./ranking.js";

type Numbers = ArrayLike<number>;

/** The best F1, the best balanced accuracy, or the least cost, given those of a false positive and a false negative. */
export type CutoffRule = "f1" | "balanced" | `cost=${number}:${number}`;

/** What a rule maximizes. */
type Merit = (truePositives: number, falsePositives: number) => number;

function meritOf(rule: CutoffRule, { positive, negative }: ReturnType<typeof totals>): Merit {
  if (rule === "f1") return (hits, alarms) => (2 * hits) / (hits + alarms + positive);
  if (rule === "balanced") return (hits, alarms) => hits / positive - alarms / negative;
  const [ofAlarm, ofMiss] = /^cost=(.+):(.+)$/.exec(rule)?.slice(1).map(Number) ?? [];
  if (ofAlarm > 0 && ofMiss > 0) return (hits, alarms) => ofMiss * hits - ofAlarm * alarms;
  const choices = "f1, balanced or cost=FP:FN with both costs above 0";
  throw failure(
    "bad-option",
    text`${{ option: "cutoff" }} is chosen by ${choices}, but it is ${show(rule)}`,
    RangeError,
  );
}

/** The number with the fewest digits that is above `low` and at most `high`, from their middle. */
function between(low: number, high: number): number {
  for (let digits = 2; digits <= 17; digits++) {
    const value = Number(((low + high) / 2).toPrecision(digits));
    if (value > low && value <= high) return value;
  }
  return high;
}

/**
 * The probability from which on class 1 is best predicted. The probabilities should be held-out ones. It lies between
 * two rows' probabilities, and of equally good cutoffs it is the highest.
 *
 * @example
 * chooseCutoff([0, 0, 1, 1], [0.1, 0.4, 0.3, 0.8], "cost=1:5"); // 0.2
 */
export function chooseCutoff(y: Numbers, probabilities: Numbers, rule: CutoffRule, weights?: Numbers): number {
  const ranking = rank(y, 1, probabilities, weights);
  const merit = meritOf(rule, totals(ranking));
  let [best, lowestTaken] = [merit(0, 0), 1];
  descend(ranking, (at, truePositives, falsePositives) => {
    const value = merit(truePositives, falsePositives);
    if (value > best) [best, lowestTaken] = [value, ranking.scores[at]];
  });
  let highestLeft = 0;
  for (let i = 0; i < y.length; i++) {
    const left = probabilities[i] < lowestTaken && weights?.[i] !== 0;
    if (left) highestLeft = Math.max(highestLeft, probabilities[i]);
  }
  return between(highestLeft, lowestTaken);
}
