import { describe, expect, test } from "vitest";
import { csv, linearRows, sandbox } from "./helpers.js";

const { succeed, json, write } = sandbox();
const rows = linearRows(150);
write("data.csv", csv(rows));
write("flawed.csv", `A title\n${csv(rows.map((row, i) => ({ ...row, twin: 2 * row.a, y: i === 9 ? 60 : row.y })))}`);

describe.concurrent("select", () => {
  test("ranks the true features above noise by every method", async () => {
    const terms = new Map((await json("select data.csv -t y")).terms.map((term) => [term.name, term]));
    expect(terms.get("a")).toMatchObject({
      filter: { rank: 1 },
      wrapper: { rank: 1, selected: true },
      l1: { rank: 1 },
    });
    expect(terms.get("b").filter.rank).toBeLessThan(terms.get("junk").filter.rank);
    expect(terms.get("a").stability).toBeGreaterThan(terms.get("junk").stability);
  });

  test("prints the methods side by side, and only those that ran", async () => {
    expect((await succeed("select data.csv -t y --wrapper backward")).stdout).toMatch(
      /feature +filter +score +wrapper +L1 .*stability/,
    );
    expect((await succeed("select data.csv -t y --wrapper none --resamples 0")).stdout).toMatch(
      /score +L1 +enters at λ\n/,
    );
  });
});

describe.concurrent("diagnose", () => {
  test("finds a repeated column, and an outlier under its row's number in the file", async () => {
    const { conditioning, influentialRows, explanations, path } = await json(
      "diagnose flawed.csv -t y --drop kind --lambda 0.5",
    );
    expect(conditioning).toMatchObject({
      rank: 3,
      columns: 4,
      condition: { two: "Infinity" },
      dependent: [["a", "twin"]],
    });
    expect(influentialRows.byError[0]).toMatchObject({ row: 12, observed: 60 });
    const junk = explanations.find(({ name }) => name === "junk");
    expect(junk).toMatchObject({ kept: false, threshold: 0.5 });
    expect(Math.abs(junk.covariance)).toBeLessThan(0.5);
    expect(path.degreesOfFreedom.length).toBe(path.lambdas.length);
  });

  test("prints each part", async () => {
    const { stdout } = await succeed("diagnose data.csv -t y --lambda 0.5 --all");
    for (const part of [
      "Conditioning",
      "dominate the error",
      "Along the path",
      "Why each feature is out",
      "How each column",
    ]) {
      expect(stdout).toContain(part);
    }
  });
});
