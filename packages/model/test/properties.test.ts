import { tableFromColumns } from "@shrinkfit/tables";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assignRoles } from "../src/data/roles.js";
import { usableRows } from "../src/data/rows.js";
import { subsample, wholeTable } from "../src/data/sample.js";
import { describeRows, mergeStatistics } from "../src/data/statistics.js";
import { planTable } from "../src/features/plan.js";
import { FAMILIES } from "../src/index.js";
import { expectClose, fitColumns, mixedColumns, pickRows, predictColumns, times, withFamily } from "./helpers.js";

const ROWS = 80;
const problems = fc.record({
  seed: fc.integer({ min: 1, max: 1e6 }),
  family: fc.constantFrom(...FAMILIES),
  penalty: fc.constantFrom("lasso", "ridge", "elastic-net", "group-lasso"),
  degree: fc.integer({ min: 1, max: 3 }),
  interactions: fc.boolean(),
});

function holds(extra, check) {
  const property = fc.asyncProperty(problems, extra, ({ seed, ...options }, more) => {
    const huberDelta = options.family === "huber" ? 1 : undefined;
    // Under Efron's rule a repeated event is a tie, which a weight is not.
    const ties = options.family === "cox" ? "breslow" : undefined;
    const theta = options.family === "negative-binomial" ? 2 : undefined;
    const columns = mixedColumns({ rows: ROWS, family: options.family, seed });
    return check(columns, { ...options, ...withFamily(options.family), huberDelta, theta, ties, lambda: 0.02 }, more);
  });
  return fc.assert(property, { seed: 1, numRuns: 40 });
}

const responses = (result, columns) => {
  const { prediction, probabilities = [prediction] } = predictColumns(result, columns);
  return probabilities.flatMap((values) => [...values]);
};
const fitted = async (columns, options) => responses(await fitColumns(columns, options), columns);

test("the order, units and origin of columns change no prediction", () =>
  holds(
    fc.tuple(fc.constantFrom(1e-9, -3, 1e7), fc.integer({ min: -1000, max: 1000 })),
    async (columns, options, [unit, origin]) => {
      const changed = Object.fromEntries(Object.entries(columns).reverse());
      changed.b = columns.b.map((value) => (value === null ? null : (value + origin) * unit));
      expectClose(await fitted(changed, options), await fitted(columns, options), 1e-5);
    },
  ));

test("the order of rows changes no prediction", () =>
  holds(
    fc.shuffledSubarray(
      times(ROWS, (i) => i),
      { minLength: ROWS },
    ),
    async (columns, options, order) => {
      const shuffled = await fitColumns(pickRows(columns, order), options);
      expectClose(responses(shuffled, columns), await fitted(columns, options), 1e-5);
    },
  ));

test("a weight of 2 equals a repeated row", () =>
  holds(
    fc.subarray(
      times(ROWS, (i) => i),
      { maxLength: 15 },
    ),
    async (columns, options, twice) => {
      const w = times(ROWS, (i) => (twice.includes(i) ? 2 : 1));
      const repeated = await fitColumns(pickRows(columns, [...times(ROWS, (i) => i), ...twice]), options);
      expectClose(await fitted({ ...columns, w }, { ...options, weights: "w" }), responses(repeated, columns), 1e-5);
    },
  ));

test("the printed equation gives the model's η", () =>
  holds(fc.integer({ min: 0, max: ROWS - 1 }), async (columns, options, row) => {
    const result = await fitColumns(columns, options);
    const factor = (text) => {
      const [, name, level, power = 1] = text.match(/^(\w+)(?:=(\w+))?(?:\^(\d))?$/);
      const cell = columns[name][row];
      if (level) return +((cell ?? "missing") === level);
      return (cell ?? result.model.columns.find((column) => column.name === name).fill) ** power;
    };
    const links = result.equations.map(({ intercept, coefficients }) =>
      coefficients.reduce(
        (sum, [name, value]) => sum + name.split("*").reduce((product, text) => product * factor(text), value),
        intercept,
      ),
    );
    expectClose(
      predictColumns(result, columns).link.map((link) => link[row]),
      links,
      1e-8,
    );
  }));

test("the statistics of two chunks merge into the plan of the whole table", () =>
  holds(fc.integer({ min: 1, max: ROWS - 1 }), async (columns, { family }, cut) => {
    const table = tableFromColumns({ ...columns, id: times(ROWS, (i) => i), code: times(ROWS, (i) => i % 4) });
    const options = { target: "y", ...withFamily(family) };
    const roles = assignRoles(table, options);
    const describe = (from, to) =>
      describeRows(
        usableRows(subsample(wholeTable(table), Int32Array.from(times(to - from, (i) => from + i))), roles),
        roles,
      );
    const [merged, whole] = [mergeStatistics(describe(0, cut), describe(cut, ROWS), roles), describe(0, ROWS)].map(
      (statistics) => {
        const { target, columns: planned, notices: notes } = planTable(statistics, roles, options);
        const rounded = (_, value) => (typeof value === "number" ? Number(value.toFixed(9)) + 0 : value);
        return JSON.parse(JSON.stringify({ target, planned, notes }, rounded));
      },
    );
    expect(merged).toEqual(whole);
  }));

test("each fold predicts as a fresh fit of its training rows does", () =>
  holds(
    fc.tuple(fc.constantFrom(60, 1e4), fc.boolean(), fc.boolean()),
    async (mixed, options, [outlier, intercept, gaussian]) => {
      const rows = times(ROWS, (i) => i);
      const columns = {
        ...mixed,
        b: mixed.b.with(0, outlier),
        w: rows.map((i) => 1 + (i % 3)),
        fold: rows.map((i) => i % 2),
      };
      // The gaussian family has a path of its own, through moments, and so gets more of the runs.
      const family = gaussian
        ? { ...withFamily("gaussian"), huberDelta: undefined, theta: undefined, ties: undefined }
        : {};
      if (gaussian) columns.y = mixed.a.map((value, i) => value + Math.sin(i));
      // Where a fold's terms coincide, the lasso has many solutions, which differ on other rows. A ridge part leaves one.
      const penalty = options.penalty === "ridge" ? "ridge" : "elastic-net";
      const given = { ...options, ...family, penalty, intercept, weights: "w", tolerance: 1e-14, minLevelRows: 1 };
      const { outOfFold } = await fitColumns(columns, { ...given, foldColumn: "fold" });
      const [train, held] = [1, 0].map((fold) => rows.filter((i) => i % 2 === fold));
      const fresh = await fitColumns(pickRows(columns, train), { ...given, drop: ["fold"] });
      const { prediction, probabilities = [prediction] } = predictColumns(fresh, pickRows(columns, held));
      const last = outOfFold.predicted.subarray(-ROWS);
      expectClose(
        held.map((row) => last[row]),
        probabilities.at(-1),
        1e-4,
      );
    },
  ));
