import { type Failure, failure, type Message } from "@shrinkfit/core";
import type { Cell, Expression, Operator, Step } from "./expression.js";

/** How a language writes each kind of expression, given its parts as text. */
export interface Syntax {
  number(value: number): string;
  cell(cell: Cell): string;
  class(position: number): string;
  /** A function with its opening bracket, such as `exp(`, or a sign to put between the operands. */
  names: Record<Exclude<Operator, "+" | "*" | "/" | ">" | ">=">, string>;
  cases(cases: [when: string, then: string][], otherwise: string): string;
  choose(code: string, branches: [code: number, value: string][]): string;
  /** The name under which a step is computed once, or nothing to write it out at each use. */
  step?(step: Step): string | undefined;
  /** What stands around a sign. */
  space: string;
}

/** Engines limit an expression's depth and a function's arguments, so more operands than this are put in groups. */
const GROUP = 50;

/** How tightly each sign binds. */
const RANKS: Partial<Record<Operator, number>> = { or: 1, and: 2, "=": 3, ">": 3, ">=": 3, "+": 4, "*": 5, "/": 5 };

export function cannotExport(reason: Message): Failure {
  return failure("cannot-export", reason);
}

function grouped(operator: Operator, operands: Expression[]): Expression[] {
  if (operands.length <= GROUP) return operands;
  const groups = Array.from({ length: Math.ceil(operands.length / GROUP) }, (_, k): Expression => {
    return { kind: "apply", operator, operands: operands.slice(k * GROUP, (k + 1) * GROUP) };
  });
  return grouped(operator, groups);
}

/** An expression as text. It is put in brackets unless it binds more tightly than `rank`. */
export function write(expression: Expression, syntax: Syntax, rank = 0): string {
  const whole = (part: Expression): string => write(part, syntax);
  if (typeof expression === "number") return syntax.number(expression);
  switch (expression.kind) {
    case "class":
      return syntax.class(expression.position);
    case "step":
      return syntax.step?.(expression) ?? write(expression.value, syntax, rank);
    case "cases":
      return syntax.cases(
        expression.cases.map(([when, then]) => [whole(when), whole(then)]),
        whole(expression.otherwise),
      );
    case "choose":
      return syntax.choose(
        whole(expression.code),
        [...expression.branches].map(([code, value]) => [code, whole(value)]),
      );
    case "apply":
      return writeOperation(expression.operator, grouped(expression.operator, expression.operands), syntax, rank);
    default:
      return syntax.cell(expression);
  }
}

function writeOperation(operator: Operator, operands: Expression[], syntax: Syntax, rank: number): string {
  const { space } = syntax;
  const name = (syntax.names as Record<string, string>)[operator] ?? operator;
  const takesOne = operator === "exp" || operator === "ln" || operator === "floor";
  if (operands.length === 1 && !takesOne) return write(operands[0], syntax, rank);
  const own = RANKS[operator];
  if (!own || name.endsWith("(")) {
    return `${name}${operands.map((operand) => write(operand, syntax)).join(`,${space}`)})`;
  }
  const [first, ...others] = operands.map((operand) => write(operand, syntax, own));
  const signed = others.map((text) =>
    operator === "+" && text.startsWith("-") ? `-${space}${text.slice(1)}` : `${name}${space}${text}`,
  );
  const joined = [first, ...signed].join(space);
  return own > rank ? joined : `(${joined})`;
}
