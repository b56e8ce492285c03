// Needs LibreOffice's soffice on the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import readWorkbook from "read-excel-file/node";
import { afterAll, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { exportModel } from "../../src/index.js";
import { expectedColumns, expectSame, randomCase } from "../support.js";

const folder = mkdtempSync(join(tmpdir(), "shrinkfit-formula-"));
afterAll(() => rmSync(folder, { recursive: true }));

const asCell = (value) => (value instanceof Date ? value.getTime() / 86_400_000 + 25_569 : value);

/** The rows under a header, each followed by the formulas, filled down. */
function sheetOf({ model, rows }, seed) {
  const columns = Object.keys(rows[0]);
  const formulas = exportModel(model, { to: "excel", columns }).text.trimEnd().split("\n");
  const filled = (formula, row) => formula.slice(1).replace(/(\$[A-Z]+)2/g, `$1${row + 2}`);
  const body = rows.map((cells, row) => [
    ...columns.map((key) => asCell(cells[key])),
    ...formulas.map((formula) => ({ type: "Formula", value: `IFERROR(${filled(formula, row)},"refused")` })),
  ]);
  return { sheet: `model ${seed}`, data: [columns, ...body] };
}

test("LibreOffice computes what random models predict", async () => {
  // Each class has a formula that holds every η, so those models must be smaller.
  const cases = [...Array(60).keys()].map((seed) => randomCase(seed, { terms: seed % 10 === 7 ? 1 : 4 }));
  await writeWorkbook(cases.map(sheetOf)).toFile(join(folder, "models.xlsx"));
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
  execFileSync("soffice", [profile, "--headless", "--convert-to", "xlsx", "--outdir", "computed", "models.xlsx"], {
    cwd: folder,
  });
  const sheets = await readWorkbook(join(folder, "computed/models.xlsx"), { trim: false });
  expect(sheets).toHaveLength(cases.length);
  cases.forEach(({ model, rows }, k) => {
    expectedColumns(model, rows).forEach((expected = [["prediction", "refused"]], row) => {
      const found = sheets[k].data[row + 1].slice(Object.keys(rows[0]).length);
      for (const [j, [, value]] of expected.entries()) expectSame(found[j], value);
    });
  });
});
