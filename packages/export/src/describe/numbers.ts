import type { CurveFactor, NumberColumn, ValueFactor } from "@shrinkfit/predict";
import { type Axis, DATE_PARTS, type DatePart, datePart, mapping, polynomial } from "@shrinkfit/predict/internal";
import { apply, clamp, type Expression, minus, sum, times } from "../expression.js";
import type { Cells } from "./cells.js";

function partOf(part: DatePart, days: Expression): Expression {
  const { shift, period, scale, whole } = DATE_PARTS[part];
  const shifted = sum([whole ? apply("floor", days) : days, shift]);
  return times(scale, minus(shifted, times(period, apply("floor", apply("/", shifted, period)))));
}

/** A column's value or a date's part, with gaps filled. */
export function numberOf(cells: Cells, factor: Pick<ValueFactor, "column" | "part" | "fill">): Expression {
  const column = cells.column(factor.column) as NumberColumn;
  const { part, fill = part ? datePart(part, column.fill) : column.fill } = factor;
  const cell = cells.number(column.name);
  return cells.shared([column.name, part, fill], () => cells.filled(column, part ? partOf(part, cell) : cell, fill));
}

/** 1, and then a ramp from 0 to 1 between each knot and the next. A curve is its rises times these. */
export function ramps(cells: Cells, factor: CurveFactor): Expression[] {
  const { column, part, fill, knots } = factor;
  const x = numberOf(cells, factor);
  return knots.map((knot, k) => {
    const last = knots[k - 1];
    if (k === 0) return 1;
    return cells.shared([column, part, fill, last, knot], () => clamp(apply("/", minus(x, last), knot - last), 0, 1));
  });
}

/** The roots of the Legendre polynomial of this degree, by Newton's method from Tricomi's guess. */
function legendreRoots(degree: number): number[] {
  const [own, below] = [degree, degree - 1].map((d) => polynomial({ basis: "legendre", range: [-1, 1] }, d));
  return Array.from({ length: degree }, (_, k) => {
    let t = Math.cos((Math.PI * (k + 0.75)) / (degree + 0.5));
    for (let round = 0; round < 8; round++) t -= (own(t) * (t * t - 1)) / (degree * (t * own(t) - below(t)));
    return 2 * k + 1 === degree ? 0 : t;
  });
}

/** A polynomial as a product over its roots, which is flat, and loses no digits at a high degree as powers would. */
export function polynomialOf(cells: Cells, column: string, degree: number, held: boolean): Expression {
  const axis = (cells.column(column) as NumberColumn).axis as Axis;
  const { centre, half } = mapping(axis);
  const t = cells.shared([column, "axis", held], () => {
    const x = numberOf(cells, { column });
    return times(1 / half, minus(held ? clamp(x, ...axis.range) : x, centre));
  });
  const roots = axis.basis === "monomial" ? new Array<number>(degree).fill(0) : legendreRoots(degree);
  const atOne = polynomial({ ...axis, range: [-1, 1] }, degree)(1);
  const leading = roots.reduce((scale, root) => scale / (1 - root), atOne);
  return times(leading, ...roots.map((root) => minus(t, root)));
}
