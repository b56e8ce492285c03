import { elasticNet, firstDifferences, groupLasso, mcp, ridge, tikhonov } from "@shrinkfit/regularizers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fit, fitPath, huber, predictResponse } from "../src/index.js";
import { fitPathStream, fitStream, Summary } from "../src/stream/index.js";
import { expectClose, toSparse } from "./support/matrices.js";
import { chunksOf, countingSource, makeProblem } from "./support/problems.js";

const { x, targets, weights, offset } = makeProblem();
const familyOf = (name) => (name === "huber" ? huber({ delta: 1 }) : name);

const VARIANTS = {
  lasso: {},
  ridge: { penalty: ridge() },
  "an elastic net with free and excluded features": {
    penalty: elasticNet({ l1Ratio: 0.4 }),
    penaltyFactors: [0, 1, 2, Infinity, 1, 0.5],
  },
  groups: { penalty: groupLasso({ groups: [0, 0, 1, 1, 1, 2] }) },
  differences: { penalty: tikhonov({ matrix: firstDifferences(6) }) },
  bounds: { lower: [0, -0.05, 0.1, -1, -1, -1], upper: 0.3 },
  "no intercept": { intercept: false },
  "no standardizing": { standardize: false },
};

describe.each(Object.keys(targets))("a streamed %s fit equals the one in memory", (name) => {
  const chunks = chunksOf({ x, y: targets[name], weights, offset });

  test.each(Object.entries(VARIANTS))("with %s", async (_, variant) => {
    const options = { family: familyOf(name), ...variant, lambda: 0.01 };
    const expected = fit(x, targets[name], { ...options, weights, offset });
    const found = await fitStream(chunks, options);
    expect(found.converged).toBe(true);
    expect(found.labels).toEqual(expected.labels);
    expectClose(found.objective, expected.objective, 1e-11);
    expectClose(predictResponse(found, x), predictResponse(expected, x), 1e-6);
    // What a penalty leaves free in every class has no one right value.
    if (name !== "multinomial") expectClose(found.coefficients, expected.coefficients, 1e-6);
  });

  test.each(Object.entries(VARIANTS).slice(0, 3))("along the automatic path of %s", async (_, variant) => {
    const options = { family: familyOf(name), ...variant };
    const expected = fitPath(x, targets[name], { ...options, weights, offset, tolerance: 1e-12 });
    const source = countingSource(chunks);
    const found = await fitPathStream(source, options);
    const objectives = (path) => path.solutions.map(({ loss, penalty }) => loss + penalty);
    expectClose(found.lambdas.map(Math.log), expected.lambdas.map(Math.log), 1e-7);
    expectClose(objectives(found), objectives(expected), 1e-7);
    expect(source.passes).toBeLessThanOrEqual(name === "gaussian" ? 1 : 16);
  });

  test("at lambda 0, from sparse chunks", async () => {
    const options = { family: familyOf(name), lambda: 0 };
    const sparse = chunks.map((chunk) => ({ ...chunk, x: toSparse(chunk.x) }));
    const expected = fit(x, targets[name], { ...options, weights, offset });
    expectClose((await fitStream(sparse, options)).coefficients, expected.coefficients, 1e-6);
  });
});

describe("a summary", () => {
  const y = targets.gaussian;

  test("gives the same fit however its rows were cut, merged and saved", async () => {
    const expected = fit(x, y, { weights, lambda: 0.02 });
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 600 }), async (size) => {
        const saved = chunksOf({ x, y, weights }, size).map((chunk) => JSON.stringify(new Summary(6).add(chunk)));
        const merged = saved.reduceRight((all, text) => all.merge(Summary.fromJSON(JSON.parse(text))), new Summary(6));
        expect(merged.rows).toBe(600);
        expectClose((await fitStream(merged, { lambda: 0.02 })).coefficients, expected.coefficients, 1e-9);
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  test("refuses a chunk with a missing number, and stays as it was", () => {
    const summary = new Summary(1).add({ x: [[1], [2]], y: [1, 3] });
    const before = JSON.stringify(summary);
    expect(() => summary.add({ x: [[1], [Number.NaN]], y: [1, 2] })).toThrow(/row 1, column 0/);
    expect(JSON.stringify(summary)).toBe(before);
  });

  test("serves only the gaussian family, and states its limit", async () => {
    await expect(fitStream(new Summary(1), { family: "poisson", lambda: 1 })).rejects.toThrow(/only the gaussian/);
    expect(() => new Summary(2001)).toThrow(/the limit is 2,000/);
  });
});

test.each(["gaussian", "binomial"])("a column with mean 1e9 and spread 1 costs a %s fit no digits", async (family) => {
  // Whole 1/1024ths keep every digit when 1e9 is added.
  const near = x.map((row) => [Math.round(1024 * row[0]) / 1024, row[1]]);
  const far = near.map(([a, b]) => [a + 1e9, b]);
  const found = await fitStream(chunksOf({ x: far, y: targets[family] }, 50), { family, lambda: 0.01 });
  expectClose(found.coefficients, fit(near, targets[family], { family, lambda: 0.01 }).coefficients, 1e-7);
});

test("a poisson fit comes back from first steps that overshoot wildly", async () => {
  const rare = x.map((row, i) => [row[0], Number(i % 300 === 0)]);
  const y = targets.poisson.map((count, i) => (i % 300 === 0 ? 1e5 : count));
  const options = { family: "poisson", lambda: 0.01 };
  const found = await fitStream(chunksOf({ x: rare, y }), options);
  expect(found.converged).toBe(true);
  expectClose(found.coefficients, fit(rare, y, options).coefficients, 1e-6);
});

test("separable classes are refused at lambda 0, and fitted above it", async () => {
  const chunks = chunksOf({ x: [[-2], [-1], [1], [2]], y: [0, 0, 1, 1] }, 2);
  await expect(fitStream(chunks, { family: "binomial", lambda: 0 })).rejects.toThrow(/separable/);
  const found = await fitStream(chunks, { family: "binomial", penalty: ridge(), standardize: false, lambda: 0.1 });
  expectClose(found.coefficients, [1.4578], 1e-4);
});

test("bad sources and options are refused by name", async () => {
  const chunks = chunksOf({ x, y: targets.poisson });
  const once = chunks.values();
  const refused = (source, options = {}) => expect(fitStream(source, { lambda: 0.1, ...options })).rejects;
  await refused(chunks.values()).toThrow(/repeatable/);
  await refused(() => once, { family: "poisson" }).toThrow(/600 rows and then 0/);
  await refused([]).toThrow(/no rows/);
  await refused([chunks[0], { x: [[1]], y: [1] }]).toThrow(/chunk 1 .* 1 columns, but the first chunk has 6/);
  await refused(chunks, { weights }).toThrow(/unknown option "weights"/);
  await refused(chunks, { family: "huber" }).toThrow(/needs its delta/);
  await refused(chunks, { family: "poisson", penalty: mcp() }).toThrow(/only with the gaussian/);
  await refused(chunks, { signal: AbortSignal.abort(new Error("stopped")) }).toThrow("stopped");
});
