import { type Notice, note, text } from "@shrinkfit/core";
import { range } from "@shrinkfit/linalg/internal";
import { familyKind } from "@shrinkfit/solvers/internal";
import { numbersIn, positionOf, subsample } from "../data/sample.js";
import type { Trial } from "../tuning/trial.js";
import type { OutOfFold } from "../types/result.js";

/** The most cells that are looked at, and the least rows. */
const [MOST_CELLS, LEAST_ROWS, MOST_ROWS] = [500_000, 500, 10_000];
/** The share of the squared residuals that a column's values must explain. */
const NOTABLE = 0.2;

/** The share of the squared residuals that goes when each row takes the mean of the others with its value. */
function explainedByLevels(values: Float64Array, residuals: Float64Array): number {
  const levels = new Map<number, { rows: number; sum: number }>();
  const levelOf = Array.from(values, (value, row) => {
    const level = levels.get(value) ?? { rows: 0, sum: 0 };
    if (level.rows++ === 0) levels.set(value, level);
    level.sum += residuals[row];
    return level;
  });
  let [before, after] = [0, 0];
  for (const [row, { rows, sum }] of levelOf.entries()) {
    before += residuals[row] ** 2;
    after += (residuals[row] - (rows > 1 ? (sum - residuals[row]) / (rows - 1) : 0)) ** 2;
  }
  return 1 - after / before;
}

/** Names the integer column, if there is one, whose values say much that its slope does not. */
export function codeNotes({ recipe: { plan }, sample: { sample }, places }: Trial, held: OutOfFold): Notice[] {
  const slopes = plan.used.filter(
    ({ statistics: { type, numbers }, features: [value] }) => type === "number" && numbers?.whole && value.takesPowers,
  );
  const hasResiduals = !plan.target.survival && familyKind(plan.target.family).link !== "softmax";
  if (slopes.length === 0 || !hasResiduals) return [];
  const stride = Math.ceil(held.rows.length / Math.min(Math.max(MOST_CELLS / slopes.length, LEAST_ROWS), MOST_ROWS));
  const taken = range(Math.ceil(held.rows.length / stride)).map((at) => at * stride);
  const theirs = Float64Array.from(taken, (at) => held.observed[at] - held.predicted[at]);
  let row = 0;
  const some = subsample(
    sample,
    taken.map((at) => {
      while ((places?.[row] ?? positionOf(sample, row)) < held.rows[at]) row++;
      return row;
    }),
  );
  const { column, share } = slopes
    .map(({ inputs: [name] }) => ({ column: name, share: explainedByLevels(numbersIn(some, name), theirs) }))
    .reduce((best, next) => (next.share > best.share ? next : best));
  if (!(share >= NOTABLE)) return [];
  const message = text`${{ column }} is fitted as a slope, but its values explain ${Math.floor(100 * share)}% of the squared error that is left. If they are codes, use ${{ option: "categorical" }}.`;
  return [note("codes-as-slope", message)];
}
