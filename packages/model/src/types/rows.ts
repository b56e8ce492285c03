import type { ArrowTable, Table } from "@shrinkfit/tables";
import type { Model } from "./model.js";
import type { FitResult } from "./result.js";

/** What a model is fitted to: one object per row, a table, or an Arrow table. */
export type Rows<Row> = readonly (Row & object)[] | Table | ArrowTable;

/** One target, or several. */
export type Targets = string | readonly string[];

type Each<Target> = Target extends readonly (infer Name)[] ? Name : Target;
type KeyOf<Row> = Row extends unknown ? keyof Row & string : never;

/** The names of the rows' columns, or any name if their type does not say. */
type ColumnOf<Row> = [KeyOf<Row>] extends [never] ? string : KeyOf<Row> | `${KeyOf<Row>}.${string}`;

/** Options whose target is a column of the rows, wherever the compiler knows both. */
export type Aimed<Options, Row, Target extends Targets> = Omit<Options, "target"> & {
  /** The column to predict, or several. */
  target: Target & NoInfer<string extends Each<Target> ? unknown : ColumnOf<Row> | readonly ColumnOf<Row>[]>;
};

/** A string may be a label, or a number as a database writes it. */
type FromCell<Cell> = Cell extends boolean ? boolean : Cell extends string ? string | number : number;

/** What a model predicts for this target of these rows. */
export type PredictedFor<Row, Target extends Targets> = Target extends keyof Row
  ? unknown extends Row[Target]
    ? unknown
    : FromCell<NonNullable<Row[Target]>>
  : Target extends readonly [string, string, ...string[]]
    ? Record<Target[number], number>
    : unknown;

/** A result whose model knows the types of its rows and of its predictions. */
export interface FitResultFor<Row, Target extends Targets> extends FitResult {
  model: Model<Row, PredictedFor<Row, Target>>;
}
