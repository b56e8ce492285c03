import type { CategoryColumn, TextColumn } from "@shrinkfit/predict";

/** A column as an export reads it. */
export interface Source {
  name: string;
  type: "number" | "date" | "label";
}

/** The codes of a `level` that is none of its column's. Level k has the code `FIRST_LEVEL` + k. */
export const MISSING = 1;
export const UNKNOWN = 2;
export const FIRST_LEVEL = 3;

export type Operator = "+" | "*" | "/" | "min" | "max" | "exp" | "ln" | "floor" | "=" | ">" | ">=" | "and" | "or";

/** What a row's cells give. Each target reads these in its own way. */
export type Cell =
  | { kind: "number" | "isMissing"; source: Source }
  | { kind: "level"; source: Source; column: CategoryColumn }
  | { kind: "word"; source: Source; column: TextColumn; word: string };

/** A number, a class, or a function of a row. A `step` is used several times, and so is worth computing once. */
export type Expression =
  | number
  | Cell
  | { kind: "class"; position: number }
  | { kind: "apply"; operator: Operator; operands: Expression[] }
  | { kind: "cases"; cases: [when: Expression, then: Expression][]; otherwise: Expression }
  | { kind: "choose"; code: Expression; branches: Map<number, Expression> }
  | Step;

export interface Step {
  kind: "step";
  value: Expression;
}

export function apply(operator: Operator, ...operands: Expression[]): Expression {
  return { kind: "apply", operator, operands };
}

/** Joins operands, of which the constants become one, which is left out if it changes nothing. */
function folded(operator: "+" | "*", all: readonly Expression[], neutral: number): Expression {
  const flat = all.flatMap((one) =>
    typeof one === "object" && one.kind === "apply" && one.operator === operator ? one.operands : [one],
  );
  const constant = flat.filter((one) => typeof one === "number").reduce((a, b) => (neutral ? a * b : a + b), neutral);
  const operands: Expression[] = flat.filter((one) => typeof one !== "number");
  if (operands.length === 0 || (operator === "*" && constant === 0)) return constant;
  if (constant !== neutral) operands[operator === "+" ? "push" : "unshift"](constant);
  return operands.length === 1 ? operands[0] : { kind: "apply", operator, operands };
}

export const sum = (terms: readonly Expression[]): Expression => folded("+", terms, 0);
export const times = (...factors: Expression[]): Expression => folded("*", factors, 1);
export const minus = (a: Expression, b: Expression): Expression => sum([a, times(-1, b)]);
export const clamp = (x: Expression, low: number, high: number): Expression => apply("min", apply("max", x, low), high);

export function either(conditions: Expression[]): Expression {
  return conditions.length === 1 ? conditions[0] : { kind: "apply", operator: "or", operands: conditions };
}

export function when(condition: Expression, then: Expression, otherwise: Expression): Expression {
  return { kind: "cases", cases: [[condition, then]], otherwise };
}

/** The branch of this code, or 0 if it has none. */
export function choose(code: Expression, branches: [code: number, value: Expression][]): Expression {
  const kept = new Map(branches.filter(([, value]) => value !== 0));
  return kept.size > 0 ? { kind: "choose", code, branches: kept } : 0;
}

export function step(value: Expression): Expression {
  return typeof value === "number" ? value : { kind: "step", value };
}
