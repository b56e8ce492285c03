import { range } from "@shrinkfit/linalg/internal";
import { checkLength } from "../check.js";
import { rowsByLabel, type Splitter } from "./split.js";

/**
 * Has a splitter divide units in place of rows, so that the rows with one label stay together. It is given their
 * number, and a unit has the class of its first row.
 */
export function byUnits(labels: ArrayLike<number | string>, splitterFor: (units: number) => Splitter): Splitter {
  const units = [...rowsByLabel(labels, "groups").values()];
  const unitOf = new Int32Array(labels.length);
  for (const [unit, members] of units.entries()) for (const row of members) unitOf[row] = unit;
  const rowsOf = (listed: Int32Array): Int32Array => {
    const isListed = new Uint8Array(units.length);
    for (const unit of listed) isListed[unit] = 1;
    return range(labels.length).filter((row) => isListed[unitOf[row]]);
  };
  return (rows, y) => {
    checkLength(labels, "groups", rows);
    const classes = Float64Array.from(units, ([first]) => y[first]);
    return splitterFor(units.length)(units.length, classes).map((split) => ({
      get train(): Int32Array {
        return rowsOf(split.train);
      },
      test: rowsOf(split.test),
    }));
  };
}
