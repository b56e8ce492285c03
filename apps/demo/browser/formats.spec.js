import { gzipSync } from "node:zlib";
import { seededRandom } from "@shrinkfit/validation";
import { tableFromArrays, tableToIPC } from "@uwdata/flechette";
import { parquetWriteBuffer } from "hyparquet-writer";
import writeWorkbook from "write-excel-file/node";
import { expect, open, test, tile, tileValue } from "./fixtures.js";
import { upload } from "./upload.js";

const { normal } = seededRandom(5);
const names = ["y", "a", "b"];
const rows = Array.from({ length: 8000 }, () => {
  const [a, b] = [normal(), normal()];
  return [2 * a - b + normal(), a, b];
});
const columns = Object.fromEntries(names.map((name, j) => [name, rows.map((row) => row[j])]));
const csv = [names, ...rows].join("\n");

const files = {
  "data.csv.gz": gzipSync(csv),
  "data.json": JSON.stringify(columns),
  "data.jsonl": rows.map(([y, a, b]) => JSON.stringify({ y, a, b })).join("\n"),
  "data.xlsx": await writeWorkbook([names, ...rows]).toBuffer(),
  "data.parquet": new Uint8Array(
    parquetWriteBuffer({ columnData: names.map((name) => ({ name, data: columns[name] })) }),
  ),
  "data.arrow": tableToIPC(tableFromArrays(columns), { format: "file" }),
  "data.svm": rows.map(([y, a, b]) => `${y} 1:${a} 2:${b}`).join("\n"),
};

test("every format gives the fit that CSV gives @both", async ({ page }) => {
  await open(page, "");
  await upload(page, "data.csv", csv, "y");
  const error = await tileValue(page, "mean squared error");
  expect(error).toBeCloseTo(1, 1);
  for (const [name, content] of Object.entries(files)) {
    // A LIBSVM file says which its target is.
    await upload(page, name, content, name.endsWith(".svm") ? undefined : "y");
    await expect(tile(page, "rows used"), name).toHaveText("8,000");
    expect(await tileValue(page, "mean squared error"), name).toBe(error);
  }
});
