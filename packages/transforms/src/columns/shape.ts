import { expressTable, type GridAxis, lookUp, pointCount, positionsOn } from "../shapes/grid.js";
import { type ColumnKind, type ColumnState, leftOut } from "./kind.js";

export interface ShapeState extends ColumnState {
  kind: "shape";
  axes: GridAxis[];
  /** Each is one feature. */
  tables: number[][];
}

/** A curve or a surface that has been fitted already, as one feature. Only `auto` makes these, since it takes a target. */
export const SHAPE: ColumnKind<ShapeState> = {
  name: "shape",
  learn: () => leftOut("a shape that was never fitted"),
  encode({ axes, tables }, rows) {
    const positions = axes.map((axis) => positionsOn(axis, rows));
    return tables.map((table) => ({ values: lookUp(table, positions, axes[1] && pointCount(axes[1])) }));
  },
  express: ({ axes, tables }) => ({
    columns: axes.map(({ column }) => column),
    features: tables.map((table) => expressTable(axes, table)),
  }),
};
