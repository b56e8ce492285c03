import { execFileSync } from "node:child_process";
import { tableFromRecords } from "@shrinkfit/tables";
import { expect, test } from "vitest";
import { evaluate, fitModel, predict } from "../src/index.js";

class Decimal {
  constructor(readonly digits) {}
  toJSON() {
    return this.digits;
  }
}

const day = (i) => new Date(Date.UTC(2024, 0, 1 + i));
const flats = Array.from({ length: 60 }, (_, i) => ({
  area: 30 + ((i * 7) % 41),
  floor: i % 5,
  fee: (i % 11) / 4,
  since: (i * 13) % 29,
}));
const rent = ({ area, floor, fee, since }) => 10 * area - 3 * floor + 2 * fee + since;
const fromDatabase = flats.map((flat) => ({
  area: flat.area.toFixed(2),
  floor: BigInt(flat.floor),
  fee: new Decimal(String(flat.fee)),
  since: day(flat.since),
  comment: null,
  rent: new Decimal(String(rent(flat))),
}));

test("rows as a database returns them are fitted, predicted and scored", async () => {
  const { model } = await fitModel(fromDatabase, { target: "rent", lambda: 0 });
  const { prediction } = predict(model, [{ area: 50, floor: "2", fee: 1n, since: "2024-01-11" }]);
  expect(prediction[0]).toBeCloseTo(506, 6);
  expect(evaluate(model, fromDatabase).measures.rmse).toBeLessThan(1e-6);
});

test.each([
  [undefined, "not-a-table", /an array of objects or an Arrow table, but it is undefined/],
  [Promise.resolve([]), "not-a-table", /await it first/],
  [[{ rent: 1 }, null], "bad-row", /row 2 is not an object/],
  [
    fromDatabase.map((row) => ({ ...row, photo: new Uint8Array(2) })),
    "unreadable-column",
    /"photo" holds a list or binary/,
  ],
])("rows that cannot be read are an error with a code (%#)", async (rows, code, message) => {
  await expect(fitModel(rows, { target: "rent" })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("a label that looks like a number predicts the same alone as in a batch", async () => {
  const levels = { "1.10": 5, 1.1: 20, beta: 50, "+44": 70 };
  const rows = Array.from({ length: 48 }, (_, i) => Object.entries(levels)[i % 4]).map(([version, y]) => ({
    version,
    y,
  }));
  const { model } = await fitModel(rows, { target: "y", lambda: 1e-6 });
  for (const [version, y] of Object.entries(levels)) {
    expect(predict(model, tableFromRecords([{ version }])).prediction[0]).toBeCloseTo(y, 3);
  }
});

test("a table made without the model is read by the model's decimal mark", async () => {
  const rows = Array.from({ length: 20 }, (_, i) => ({ x: `${i * 100},5`, y: i * 100 + 0.5 }));
  const { model } = await fitModel(rows, { target: "y", lambda: 0 });
  expect(predict(model, tableFromRecords([{ x: "1,234" }])).prediction[0]).toBeCloseTo(1.234, 6);
  expect(predict(model, tableFromRecords([{ x: "1.234" }])).prediction[0]).toBeCloseTo(1234, 6);
});

test("types follow the rows", () => {
  const flags = "--noEmit --strict --skipLibCheck --module nodenext --target es2023 --ignoreConfig";
  const check = () =>
    execFileSync("pnpm", ["exec", "tsc", ...flags.split(" "), `${import.meta.dirname}/fixtures/typed-rows.ts`], {
      encoding: "utf8",
    });
  expect(check()).toBe("");
});
