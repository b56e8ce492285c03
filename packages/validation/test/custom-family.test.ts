import { customFamily } from "@shrinkfit/solvers";
import { expect, test } from "vitest";
import { chooseByCriterion } from "../src/diagnostics/index.js";
import { seededRandom } from "../src/index.js";

test("a custom family's name changes no criterion", async () => {
  const { normal } = seededRandom(1);
  const x = Array.from({ length: 60 }, () => [normal(), normal(), normal()]);
  const y = x.map(([a, b]) => 0.5 * a + 0.1 * b + 0.1 * normal());
  const squares = { loss: (y, eta) => (y - eta) ** 2 / 2, slope: (y, eta) => eta - y, curvature: () => 1 };
  const curveOf = async (name) => {
    const family = customFamily({ name, ...squares });
    return (await chooseByCriterion(x, y, { family, criterion: "bic", lambdas: [0.3, 0.1, 0.01] })).mean;
  };
  expect(await curveOf("gaussian")).toEqual(await curveOf("mine"));
});
