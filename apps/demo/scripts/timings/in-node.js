// The workbench's work, in Node: the opening example, then the file. Prints the second fit's milliseconds.
// With `auto` it does only what the command does, and none of the page's diagnostics.
import { fileURLToPath } from "node:url";
import { tuneModel } from "@shrinkfit/model";
import { readTable } from "@shrinkfit/tables";
import { openFile } from "@shrinkfit/tables/node";

async function time(path, target, auto) {
  const table = await readTable(await openFile(path));
  const start = performance.now();
  await tuneModel(table, { target, ...(auto ? { auto: true } : { details: true }) });
  return performance.now() - start;
}

await time(fileURLToPath(import.meta.resolve("@observablehq/sample-datasets/cars.csv")), "economy (mpg)");
console.log(await time(...process.argv.slice(2)));
