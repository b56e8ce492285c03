import type { NumberColumn, Range } from "../file/columns.js";
import { datePart } from "../primitives/date-part.js";
import { placeAmong } from "../primitives/knots.js";
import { type Axis, polynomial } from "../primitives/polynomial.js";
import type { Encoded, Listener, NumberInput } from "./input.js";
import type { Sum } from "./sum.js";

/** Sets a factor's features from x, which is the fill when `cell` is missing or wild. */
type Setter = (x: number, cell: number) => void;

const ANY: Range = [-Infinity, Infinity];

export const within = ([low, high]: Range, x: number): boolean => x >= low && x <= high;

export const clamp = (range: Range, x: number): number => Math.min(Math.max(x, range[0]), range[1]);

/** The values that are not far from the training range: those within its width of it. */
export function nearRange({ range = ANY }: NumberColumn): Range {
  const [low, high] = range;
  return high > low ? [2 * low - high, 2 * high - low] : ANY;
}

function setterOf({ factor, features, held }: Encoded, column: NumberColumn, sum: Sum): Setter {
  const [feature] = features;
  if (factor.kind === "wild") return (_, cell) => sum.set(feature, +within(factor.range, cell));
  if (factor.kind === "polynomial") {
    const axis = column.axis as Axis;
    const at = polynomial(axis, factor.degree);
    return (x) => sum.set(feature, at(held ? clamp(axis.range, x) : x));
  }
  if (factor.kind !== "value" && factor.kind !== "curve") return (_, cell) => sum.set(feature, +Number.isNaN(cell));
  const { part, fill } = factor;
  const read = (x: number, cell: number): number =>
    fill !== undefined && x !== cell ? fill : part ? datePart(part, x) : x;
  if (factor.kind === "value") return (x, cell) => sum.set(feature, read(x, cell));
  return (x, cell) => {
    const place = placeAmong(factor.knots, read(x, cell));
    const below = Math.floor(place);
    sum.set(features[below], 1 - (place - below));
    if (place > below) sum.set(features[below + 1], place - below);
  };
}

export function numberInput(column: NumberColumn, encoded: Encoded[], sum: Sum, listen: Listener): NumberInput {
  const { name, type, fill, wild = [], axis } = column;
  // Most columns have only their plain value, which is set without a call.
  const plain = encoded.find(({ factor }) => factor.kind === "value" && (factor.part ?? factor.fill) === undefined);
  const feature = plain?.features[0];
  const setters = encoded.filter((one) => one !== plain).map((one) => setterOf(one, column, sum));
  const near = encoded.length > 0 ? nearRange(column) : ANY;
  const [low, high] = axis?.range ?? near;
  const usual = (cell: number): boolean => cell >= low && cell <= high && wild.length === 0;
  const inspect = (cell: number): number => {
    const setAside = Number.isNaN(cell) ? "missing" : wild.some((range) => within(range, cell)) && "wild";
    if (setAside) {
      listen(setAside);
      return fill;
    }
    if (axis && !within(axis.range, cell)) listen("held");
    if (!within(near, cell)) listen("far");
    return cell;
  };
  return {
    name,
    type,
    optional: column.gaps ?? column.indicator,
    skipsZero: setters.length === 0 && usual(0),
    put(cell: number): void {
      const x = usual(cell) ? cell : inspect(cell);
      if (feature) sum.set(feature, x);
      for (let k = 0; k < setters.length; k++) setters[k](x, cell);
    },
  };
}
