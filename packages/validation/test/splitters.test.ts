import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../src/random.js";
import {
  foldsByNumber,
  groupedKFold,
  holdOut,
  kFold,
  leaveOneOut,
  repeatedKFold,
  stratifiedKFold,
  timeOrdered,
} from "../src/splitters/index.js";

const run = (splitter, y) =>
  splitter(y.length, Float64Array.from(y)).map(({ train, test }) => ({ train: [...train], test: [...test] }));
const upTo = (length) => Array.from({ length }, (_, i) => i);
const rising = (rows) => rows.toSorted((a, b) => a - b);

test("k-fold holds out each row once, in folds of nearly one size, and trains on the rest", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 12 }), fc.nat(50), fc.integer(), (folds, extra, seed) => {
      const rows = upTo(folds + extra);
      const splits = run(kFold({ folds, seed }), rows);
      expect(rising(splits.flatMap((split) => split.test))).toEqual(rows);
      for (const { train, test } of splits) {
        expect(train).toEqual(rows.filter((row) => !test.includes(row)));
        expect(Math.abs(test.length - rows.length / folds)).toBeLessThan(1);
      }
    }),
    { seed: 1 },
  );
});

test("the seed decides the folds", () => {
  const folds = (seed) => run(kFold({ seed }), upTo(40));
  expect(folds(3)).toEqual(folds(3));
  expect(folds(3)).not.toEqual(folds(4));
});

test("stratified folds share out each class, and train on all of them", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(6), { minLength: 14, maxLength: 60 }), fc.integer(), (y, seed) => {
      for (const { train, test } of run(stratifiedKFold({ folds: 5, seed }), y)) {
        expect(new Set(train.map((row) => y[row]))).toEqual(new Set(y));
        for (const label of new Set(y)) {
          const share = y.filter((value) => value === label).length / 5;
          expect(Math.abs(test.filter((row) => y[row] === label).length - share)).toBeLessThan(1);
        }
      }
    }),
    { seed: 1 },
  );
});

test("hold-out tests on the given share, of each class if stratified", () => {
  const y = upTo(100).map((i) => Number(i < 10));
  expect(run(holdOut(), y).map(({ train, test }) => [train.length, test.length])).toEqual([[75, 25]]);
  const [{ test }] = run(holdOut({ share: 0.3, stratified: true }), y);
  expect([test.length, test.filter((row) => y[row]).length]).toEqual([30, 3]);
});

test("repeats differ from each other", () => {
  const splits = run(repeatedKFold({ folds: 3, repeats: 2 }), upTo(30));
  expect(new Set(splits.map((split) => split.test.join())).size).toBe(6);
});

test("a group is never on both sides", () => {
  const groups = upTo(60).map((i) => `shop ${Math.floor(Math.sqrt(i))}`);
  const splits = run(groupedKFold({ groups, folds: 3 }), upTo(60));
  expect(rising(splits.flatMap((split) => split.test))).toEqual(upTo(60));
  for (const { train, test } of splits) {
    expect(train.filter((row) => test.some((held) => groups[held] === groups[row]))).toEqual([]);
  }
});

test("time-ordered folds train only on the past, and keep equal times together", () => {
  expect(run(timeOrdered({ folds: 2, gap: 1 }), upTo(7))).toEqual([
    { train: [0, 1], test: [3, 4] },
    { train: [0, 1, 2, 3], test: [5, 6] },
  ]);
  expect(run(timeOrdered({ folds: 2, times: [30, 2, 10, 10, 2] }), upTo(5))).toEqual([
    { train: [1, 4], test: [2, 3] },
    { train: [1, 2, 3, 4], test: [0] },
  ]);
});

test("fold numbers may be any numbers, and leave-one-out has one per row", () => {
  expect(run(foldsByNumber([10, 2, 10]), upTo(3)).map((split) => split.test)).toEqual([[1], [0, 2]]);
  expect(run(leaveOneOut(), upTo(3)).map((split) => split.train)).toEqual([
    [1, 2],
    [0, 2],
    [0, 1],
  ]);
});

test("impossible splits are refused with the cause", () => {
  expect(() => kFold({ folds: 1 })).toThrow(/folds must be a whole number of at least 2/);
  expect(() => run(kFold(), upTo(4))).toThrow(/10 folds need at least 10 rows, but there are 4/);
  expect(() => run(stratifiedKFold(), upTo(20))).toThrow(/needs classes/);
  expect(() => foldsByNumber([1, Number.NaN])).toThrow(/row 1/);
  expect(() => run(foldsByNumber([0, 1]), upTo(3))).toThrow(/2 values, but there are 3 rows/);
  expect(() => groupedKFold({ groups: ["a", "b"], folds: 3 })).toThrow(/at least 3 groups/);
});

test("normal draws have the moments of a standard normal", () => {
  const draws = Array.from({ length: 100_000 }, seededRandom(7).normal);
  const moment = (power) => draws.reduce((sum, draw) => sum + draw ** power, 0) / draws.length;
  expect(Math.abs(moment(1))).toBeLessThan(0.01);
  expect(Math.abs(moment(2) - 1)).toBeLessThan(0.02);
  expect(Math.abs(moment(4) - 3)).toBeLessThan(0.1);
});
