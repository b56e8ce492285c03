import { failure } from "@shrinkfit/core";
import type { Matrix } from "./matrix.js";

/** Throws an error that names the first entry of x that is NaN or infinite, if there is one. */
export function checkFinite(x: Matrix, name = "x"): void {
  if (x.kind === "binned") {
    checkFinite(x.rest, `the rest of ${name}`);
    return;
  }
  const { values } = x;
  for (let k = 0; k < values.length; k++) {
    if (Number.isFinite(values[k])) continue;
    const row = x.kind === "dense" ? k % x.rows : x.rowIndices[k];
    const j = x.kind === "dense" ? Math.floor(k / x.rows) : x.columnStarts.findLastIndex((start) => start <= k);
    throw failure(
      "not-finite",
      `${name} must be finite, but row ${row}, column ${j} (counting from 0) is ${values[k]}`,
      RangeError,
    );
  }
}

/** Explains why the sums over column j are not finite. Checking the sums spares a pass over the data. */
export function refuseColumn(x: Matrix, j: number): never {
  checkFinite(x);
  throw failure(
    "not-finite",
    `column ${j} (counting from 0) is too large to square: rescale it to below 1e150`,
    RangeError,
  );
}
