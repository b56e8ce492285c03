import { labelKey } from "@shrinkfit/cells";
import { pick } from "@shrinkfit/linalg/internal";
import type { Factor, Model, ModelColumn, ModelTerm } from "@shrinkfit/predict";
import { DATE_PARTS, type DatePart, datePart, placeAmong } from "@shrinkfit/predict/internal";
import { labelsIn, numbersIn, type Sample, spacedRows } from "../data/sample.js";

/** A way in which the noise may vary: a value at each of some knots or levels. */
export interface Candidate {
  size: number;
  /** Where each row lies among them. A fraction is on the way to the next knot. */
  places: Float64Array;
  /** The terms that have these values there. */
  terms(values: number[]): ModelTerm[];
}

/** A knot's value is a mean of about this many rows, and so within about 5%. */
const ROWS_PER_KNOT = 250;
const MOST_KNOTS = 12;
/** A column of so few values, such as the hour, has a knot at each, if each has enough rows. */
const FEW_VALUES = 31;
const ROWS_PER_VALUE = 30;
const SORTED = 512;

export function knotsFor(values: Float64Array): number[] {
  const sorted = pick(values, spacedRows(values.length, SORTED)).toSorted();
  const distinct = [...new Set(sorted)];
  if (distinct.length <= Math.min(FEW_VALUES, values.length / ROWS_PER_VALUE)) return distinct;
  const count = Math.min(Math.max(Math.round(values.length / ROWS_PER_KNOT), 3), MOST_KNOTS);
  return [
    ...new Set(Array.from({ length: count }, (_, k) => sorted[Math.round((k * (sorted.length - 1)) / (count - 1))])),
  ];
}

export function placesAmong(knots: number[], values: Float64Array): Float64Array {
  const [typed, places] = [Float64Array.from(knots), new Float64Array(values.length)];
  for (let row = 0; row < places.length; row++) places[row] = placeAmong(typed, values[row]);
  return places;
}

function curveOf(column: string, values: Float64Array, part?: DatePart): Candidate {
  const knots = knotsFor(values);
  const factors: Factor[] = [{ kind: "curve", column, knots, ...(part && { part }) }];
  return {
    size: knots.length,
    places: placesAmong(knots, values),
    terms: (coefficients) => [{ name: part ? `${column} (${part})` : column, factors, coefficients }],
  };
}

/** A category's common levels. All others, which come last, are the reference. */
function levelsOf(column: string, saved: readonly string[], sample: Sample): Candidate {
  const { levels, codes } = labelsIn(sample, column);
  const counts = new Int32Array(levels.length);
  for (const code of codes) if (code >= 0) counts[code]++;
  const known = new Set(saved.map(labelKey));
  const common = [...levels.keys()].filter(
    (code) => counts[code] >= ROWS_PER_VALUE && known.has(labelKey(levels[code])),
  );
  const slots = new Map(common.map((code, slot) => [code, slot]));
  return {
    size: common.length + 1,
    places: Float64Array.from(codes, (code) => slots.get(code) ?? common.length),
    terms: (values) =>
      common.map((code, slot) => ({
        name: `${column}=${levels[code]}`,
        factors: [{ kind: "level", column, labels: [levels[code]], share: counts[code] / codes.length }],
        coefficients: [values[slot] - values[common.length]],
      })),
  };
}

function candidatesOf(column: ModelColumn, sample: Sample): Candidate[] {
  if (column.type === "text") return [];
  if (column.type === "category") return [levelsOf(column.name, column.levels, sample)];
  const { name, fill, wild = [] } = column;
  const values = numbersIn(sample, name).slice();
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) values[row] = fill;
    for (let k = 0; k < wild.length; k++)
      if (values[row] >= wild[k][0] && values[row] <= wild[k][1]) values[row] = fill;
  }
  const parts = column.type === "date" ? (Object.keys(DATE_PARTS) as DatePart[]) : [];
  return [
    curveOf(name, values),
    ...parts.map((part) =>
      curveOf(
        name,
        values.map((days) => datePart(part, days)),
        part,
      ),
    ),
  ];
}

/** The candidates of at most `most` columns, among which those with a term come first. */
export function spreadCandidates({ columns, terms }: Model, sample: Sample, most: number): Candidate[] {
  const used = new Set(terms.flatMap(({ factors }) => factors.map(({ column }) => column)));
  return columns
    .toSorted((a, b) => Number(used.has(b.name)) - Number(used.has(a.name)))
    .slice(0, most)
    .flatMap((column) => candidatesOf(column, sample))
    .filter(({ size }) => size > 1);
}
