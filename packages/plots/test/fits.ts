import { fitModel } from "@shrinkfit/model";
import { tableFromRecords } from "@shrinkfit/tables";
import { seededRandom } from "@shrinkfit/validation";

/** Fits random rows. `row` makes a record from a source of normal draws and the row's position. */
export function fitRows(count, row, options) {
  const { normal } = seededRandom(7);
  const table = tableFromRecords(Array.from({ length: count }, (_, i) => row(normal, i)));
  return fitModel(table, { target: "y", details: true, ...options });
}

export function linear(normal) {
  const [a, b, c] = [normal(), normal(), normal()];
  return { a, b, c, y: 3 * a - b + normal() };
}

export function classes(labels) {
  return (normal, i) => ({ a: (i % labels.length) + normal(), b: normal(), y: labels[i % labels.length] });
}
