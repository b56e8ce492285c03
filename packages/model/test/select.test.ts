import { tableFromColumns } from "@shrinkfit/tables";
import { expect, test } from "vitest";
import { FAMILIES, FILTERS, selectFeatures } from "../src/index.js";
import { fitColumns, keptIn, mixedColumns, normalColumns, withFamily } from "./helpers.js";

const columns = normalColumns({ rows: 200, columns: 12, signal: (row) => 3 * row[4] - 2 * row[7] + row[1] });
const select = (options, from = columns) => selectFeatures(tableFromColumns(from), { target: "y", ...options });

test.each(["forward", "backward"])(
  "the filter, the %s wrapper and the lasso agree on a clear signal",
  async (wrapper) => {
    const { terms } = await select({ wrapper, rule: "1se" });
    expect(terms.slice(0, 3)).toMatchObject(
      ["x4", "x7", "x1"].map((name, place) => {
        const standing = { rank: place + 1, selected: true };
        return { name, filter: { rank: place + 1 }, wrapper: standing, l1: standing, stability: 1 };
      }),
    );
    expect(terms.slice(3).map((term) => term.wrapper.selected || term.stability > 0.8)).toEqual(
      new Array(9).fill(false),
    );
  },
);

test("a copy of a good column pleases the filter, but not the wrapper", async () => {
  const { terms } = await select(
    { rule: "1se" },
    { ...columns, echo: columns.x4.map((value, i) => value + Math.sin(i) / 2) },
  );
  expect(terms.find(({ name }) => name === "echo")).toMatchObject({
    filter: { rank: 2 },
    wrapper: { selected: false },
  });
});

test.each([{}, { lambda: 0.05 }])("the L1 selection with %j is the fit's", async (options) => {
  const { terms } = await select({ ...options, wrapper: "none", resamples: 0 });
  const selected = terms.filter(({ l1 }) => l1.selected).map(({ name }) => name);
  expect(selected.sort()).toEqual(keptIn(await fitColumns(columns, options)).sort());
  expect(terms[0]).toMatchObject({ wrapper: undefined, stability: undefined });
});

test.each(FAMILIES)("a %s table is ranked", async (family) => {
  const { terms } = await select({ ...withFamily(family), resamples: 10 }, mixedColumns({ family, rows: 300 }));
  expect(terms[0]).toMatchObject({ name: "a", filter: { rank: 1 }, wrapper: { rank: 1 }, stability: 1 });
});

test.each(FILTERS)("the %s filter ranks, and keeps its top terms in a fit", async (method) => {
  const spread = { ...columns, x4: columns.x4.map((value) => 3 * value), x7: columns.x7.map((value) => 2 * value) };
  const { terms } = await select({ rankBy: method, wrapper: "none", resamples: 0 }, spread);
  expect(terms.slice(0, 2).map(({ filter }) => filter.rank)).toEqual([1, 2]);
  expect(keptIn(await fitColumns(spread, { filter: { method, top: 2 } }))).toEqual(["x4", "x7"]);
});

test("a penalty that makes no zeros is refused", async () => {
  await expect(select({ penalty: "ridge" })).rejects.toThrow(/such as lasso, not ridge/);
});
