import { missingNumbers } from "@shrinkfit/cells";
import type { CategoryColumn, Model, ModelColumn, NumberColumn, Range } from "@shrinkfit/predict";
import { readingOf } from "@shrinkfit/predict/internal";
import { apply, type Expression, either, MISSING, type Source, step } from "../expression.js";

/** The expressions of a model's cells. Each is made once, so that it can be computed once. */
export class Cells {
  readonly #model: Model;
  readonly #reading: ReturnType<typeof readingOf>;
  readonly #known = new Map<string, Expression>();
  readonly #columns: Map<string, ModelColumn>;

  constructor(model: Model) {
    this.#model = model;
    this.#reading = readingOf(model);
    this.#columns = new Map(model.columns.map((column) => [column.name, column]));
  }

  column(name: string): ModelColumn {
    return this.#columns.get(name) as ModelColumn;
  }

  /** A category of numbers or dates is read as those, so that 7 and 7.0 are one level. */
  source(name: string): Source {
    const own = this.#columns.get(name)?.type ?? "number";
    const type = own === "category" ? this.#reading(name).type : own;
    return { name, type: type === "text" ? "label" : type };
  }

  /** The step under this key, which is made if it is new. */
  shared(key: unknown[], make: () => Expression): Expression {
    const text = JSON.stringify(key);
    const found = this.#known.get(text) ?? step(make());
    this.#known.set(text, found);
    return found;
  }

  number(name: string): Expression {
    return { kind: "number", source: this.source(name) };
  }

  isMissing(name: string): Expression {
    const [source, column] = [this.source(name), this.#columns.get(name)];
    if (column?.type === "category") return apply("=", this.code(column), MISSING);
    const codes = source.type === "number" ? missingNumbers(this.#model.na) : [];
    return either([{ kind: "isMissing", source }, ...codes.map((code) => apply("=", this.number(name), code))]);
  }

  isWithin(name: string, [low, high]: Range): Expression {
    const x = this.number(name);
    const bounds = [low > -Number.MAX_VALUE && apply(">=", x, low), high < Number.MAX_VALUE && apply(">=", high, x)];
    return apply("and", ...bounds.filter((bound) => bound !== false));
  }

  /** `value`, or `fill` where the cell is missing or wild. */
  filled({ name, wild = [] }: NumberColumn, value: Expression, fill: number): Expression {
    const setAside = [this.isMissing(name), ...wild.map((range) => this.isWithin(name, range))];
    return { kind: "cases", cases: setAside.map((condition) => [condition, fill]), otherwise: value };
  }

  /** The code of a row's level. */
  code(column: CategoryColumn): Expression {
    return this.shared([column.name], () => ({ kind: "level", source: this.source(column.name), column }));
  }
}
