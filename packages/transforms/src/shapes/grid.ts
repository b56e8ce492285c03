import { labelKey } from "@shrinkfit/cells";
import type { CategoryColumn, Factor, NumberColumn } from "@shrinkfit/predict";
import { type DatePart, datePart, placeAmong } from "@shrinkfit/predict/internal";
import type { Expression } from "../columns/kind.js";
import type { Rows } from "../columns/rows.js";
import { denseValues } from "../vector.js";

/** Knots along a column of numbers, or along a part of a date. */
export interface KnotAxis {
  column: NumberColumn;
  part?: DatePart;
  knots: number[];
}

/** A point for each of some indicators of a category, and a last one for the rows that have none of them. */
export interface LevelAxis {
  column: CategoryColumn;
  levels: Factor[];
}

/** One side of a grid. A row is read just as the model file's `column` has it read. */
export type GridAxis = KnotAxis | LevelAxis;

export const pointCount = (axis: GridAxis): number => ("knots" in axis ? axis.knots.length : axis.levels.length + 1);

export const partName = (part: DatePart): string => (part === "dayOfYear" ? "time of year" : part);

/** Such as `age` or `start (hour)`. */
export function axisName(axis: GridAxis): string {
  const part = "knots" in axis && axis.part;
  return part ? `${axis.column.name} (${partName(part)})` : axis.column.name;
}

/** The indicator of every label that the column knows, of its rare ones and of its gaps. */
export function levelAxis(column: CategoryColumn): LevelAxis {
  const { name } = column;
  const levels = column.levels.map((label): Factor => ({ kind: "level", column: name, labels: [label] }));
  if (column.pools) levels.push({ kind: "other", column: name });
  if (column.indicator) levels.push({ kind: "missing", column: name });
  return { column, levels };
}

export const levelName = (level: Factor): string => ("labels" in level ? level.labels.join(", ") : level.kind);

function knotPositions({ column: { name, fill, wild = [] }, part, knots }: KnotAxis, rows: Rows): Float64Array {
  const cells = denseValues(rows.numbers(name), rows.count);
  const positions = new Float64Array(rows.count);
  for (let row = 0; row < rows.count; row++) {
    let value = Number.isNaN(cells[row]) ? fill : cells[row];
    for (const range of wild) if (cells[row] >= range[0] && cells[row] <= range[1]) value = fill;
    positions[row] = placeAmong(knots, part ? datePart(part, value) : value);
  }
  return positions;
}

function levelPositions({ column, levels }: LevelAxis, rows: Rows): Float64Array {
  const none = levels.length;
  const pointOf = (kind: Factor["kind"]): number =>
    (levels.findIndex((level) => level.kind === kind) + none + 1) % (none + 1);
  const known = new Map(column.levels.map((label) => [labelKey(label), none]));
  levels.forEach((level, point) => {
    if (level.kind === "level") for (const label of level.labels) known.set(labelKey(label), point);
  });
  const { levels: labels, codes } = rows.labels(column.name);
  const other = pointOf("other");
  const points = [pointOf("missing"), ...labels.map((label) => known.get(labelKey(label)) ?? other)];
  const positions = new Float64Array(rows.count);
  for (let row = 0; row < rows.count; row++) positions[row] = points[codes[row] + 1];
  return positions;
}

/** Where each row lies: 2.25 is a quarter of the way from point 2 to point 3. */
export function positionsOn(axis: GridAxis, rows: Rows): Float64Array {
  return "knots" in axis ? knotPositions(axis, rows) : levelPositions(axis, rows);
}

/** The rows' values in a table on one axis, or on two with `width` points along the second. */
export function lookUp(table: ArrayLike<number>, [first, second]: readonly Float64Array[], width = 1): Float64Array {
  const along = (start: number, position: number): number => {
    const below = start + Math.floor(position);
    const share = position - Math.floor(position);
    return share === 0 ? table[below] : table[below] + share * (table[below + 1] - table[below]);
  };
  const values = new Float64Array(first.length);
  for (let row = 0; row < values.length; row++) {
    if (!second) values[row] = along(0, first[row]);
    else {
      const start = Math.floor(first[row]) * width;
      const share = first[row] - Math.floor(first[row]);
      const near = along(start, second[row]);
      values[row] = share === 0 ? near : near + share * (along(start + width, second[row]) - near);
    }
  }
  return values;
}

/** A table on one or two axes, in the primitives of the model file. It must be 0 at the last point of a `LevelAxis`. */
export function expressTable(axes: readonly GridAxis[], table: readonly number[]): Expression {
  const [first, second] = axes.map((axis): { factor: Factor; points: number[] }[] => {
    if (!("knots" in axis)) return axis.levels.map((factor, point) => ({ factor, points: [point] }));
    const { column, part, knots } = axis;
    return [
      { factor: { kind: "curve", column: column.name, ...(part && { part }), knots }, points: [...knots.keys()] },
    ];
  });
  const width = second ? pointCount(axes[1]) : 1;
  const parts = first.flatMap((a) =>
    (second ?? [undefined]).map((b) => ({
      factors: b ? [a.factor, b.factor] : [a.factor],
      values: a.points.flatMap((i) => (b?.points ?? [0]).map((j) => table[i * width + j])),
    })),
  );
  const [head = parts[0], ...plus] = parts.filter(({ values }) => values.some((value) => value !== 0));
  return { ...head, plus };
}
