import { expect, test } from "vitest";
import { fitColumns } from "./helpers.js";

function classified(classes) {
  const places = Array.from({ length: 2 * classes }, (_, i) => i % classes);
  const columns = { a: places.map((k, i) => k + Math.sin(i)), y: places.map((k) => `class ${k}`) };
  return fitColumns(columns, { target: "y", family: "multinomial", lambda: 0.005 });
}

test("as many classes as the limit are fitted, and one more is refused", async () => {
  expect((await classified(200)).model.labels).toHaveLength(200);
  await expect(classified(201)).rejects.toThrow(/over 200 values, too many for the classes/);
});
