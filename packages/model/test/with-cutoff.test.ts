import { tableFromColumns } from "@shrinkfit/tables";
import { seededRandom } from "@shrinkfit/validation";
import { expect, test } from "vitest";
import { fitModel, withCutoff } from "../src/index.js";

const { normal } = seededRandom(2);
const x = Array.from({ length: 300 }, normal);
const table = tableFromColumns({ x, y: x.map((value) => (0.4 * value + normal() > 1.5 ? "yes" : "no")) });

test.each([0.1, "f1"])("a cutoff of %s gives the same afterwards as in the fit", async (cutoff) => {
  const plain = await fitModel(table, { target: "y" });
  expect(plain.warnings.join()).toContain("never predicts");
  const { model, heldOut, warnings } = await fitModel(table, { target: "y", cutoff });
  expect(withCutoff(plain, cutoff)).toMatchObject({ model, heldOut, warnings });
});

test("a cutoff for a number is refused", async () => {
  const result = await fitModel(table, { target: "x" });
  expect(() => withCutoff(result, 0.3)).toThrow("is for two classes");
});
