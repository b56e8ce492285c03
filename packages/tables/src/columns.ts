import { writeDate } from "@shrinkfit/cells";
import { failure, quote, text } from "@shrinkfit/core";
import { mergeSpellings } from "./labels.js";
import { type Column, readable, type TextColumn } from "./table.js";

/** A text column from labels; `undefined` is missing. */
function textColumn(name: string, labels: readonly (string | undefined)[]): TextColumn {
  const spellings = new Map<string, number>();
  for (const label of labels) if (label !== undefined) spellings.set(label, (spellings.get(label) ?? 0) + 1);
  const { levels, codeOf } = mergeSpellings(spellings);
  const codes = Int32Array.from(labels, (label) => (label === undefined ? -1 : (codeOf.get(label) ?? -1)));
  return { type: "text", name, reading: { type: "text" }, levels, codes };
}

/** A column's numbers, one per row. A dense column's array is shared, not copied. */
export function numbersOf(column: Column, rows: number): Float64Array {
  const known = readable(column);
  if (known.type === "text") {
    if (known.levels.length === 0) return new Float64Array(rows).fill(Number.NaN);
    const [name, example] = [{ column: known.name }, quote(known.levels[0])];
    throw failure("not-numbers", text`column ${name} must hold numbers, but it holds text such as ${example}`);
  }
  if (known.type !== "sparse") return known.values;
  const values = new Float64Array(rows);
  for (let k = 0; k < known.values.length; k++) values[known.rowIndices[k]] = known.values[k];
  return values;
}

/** Any column as a category. It keeps its `reading`, which says how to read the same column of another file. */
export function asText(column: Column, rows: number): TextColumn {
  const known = readable(column);
  if (known.type === "text") return known;
  const write = known.type === "date" ? writeDate : String;
  const labels = Array.from(numbersOf(known, rows), (value) => (Number.isNaN(value) ? undefined : write(value)));
  return { ...textColumn(known.name, labels), reading: known.reading };
}
