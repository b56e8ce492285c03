import type { Expression, Step } from "../expression.js";

/** A step, or a column's name. */
export type Value = Step | string;

function partsOf(expression: Exclude<Expression, number>): Expression[] {
  if (expression.kind === "apply") return expression.operands;
  if (expression.kind === "cases") return [...expression.cases.flat(), expression.otherwise];
  // An engine may compute the code anew for each branch.
  if (expression.kind === "choose") return [...expression.branches.values()].flatMap((one) => [expression.code, one]);
  return expression.kind === "step" ? [expression.value] : [];
}

/** How often each step is used. One comes after all that it uses. */
export function countSteps(expressions: Expression[], uses = new Map<Step, number>()): Map<Step, number> {
  for (const expression of expressions) {
    if (typeof expression === "number") continue;
    if (expression.kind !== "step" || !uses.has(expression)) countSteps(partsOf(expression), uses);
    if (expression.kind === "step") uses.set(expression, (uses.get(expression) ?? 0) + 1);
  }
  return uses;
}

/** The columns and named steps that some expressions read. */
function needs(expressions: Expression[], named: ReadonlySet<Step>, found = new Set<Value>()): Set<Value> {
  for (const expression of expressions) {
    if (typeof expression === "number") continue;
    if ("source" in expression) found.add(expression.source.name);
    else if (expression.kind === "step" && named.has(expression)) found.add(expression);
    else needs(partsOf(expression), named, found);
  }
  return found;
}

/** What one subquery computes, and what it hands on from the one within it. */
export interface Layer {
  computed: Step[];
  passed: Value[];
}

/**
 * Arranges the named steps in subqueries, the innermost first, since a query cannot use its own columns. `carried`
 * columns go through all of them.
 */
export function layersOf(outputs: Expression[], named: ReadonlySet<Step>, carried: readonly string[]): Layer[] {
  const depths = new Map<Value, number>();
  const depthOf = (values: Set<Value>): number =>
    [...values].reduce((most, one) => Math.max(most, depths.get(one) ?? 0), 0);
  for (const step of named) depths.set(step, 1 + depthOf(needs([step.value], named)));
  const layers: Layer[] = [];
  let wanted = needs(outputs, named, new Set(carried));
  for (let depth = depthOf(wanted); depth > 0; depth--) {
    const computed = [...wanted].filter((value): value is Step => depths.get(value) === depth);
    const passed = [...wanted].filter((value) => depths.get(value) !== depth);
    layers.unshift({ computed, passed });
    wanted = needs(
      computed.map(({ value }) => value),
      named,
      new Set(passed),
    );
  }
  return layers;
}
