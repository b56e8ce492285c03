import { dot, sharesOf, type Workspace, withWorkspace } from "@shrinkfit/linalg/internal";
import type { FamilyDescription, FamilyRows, Loss } from "./kind.js";
import type * as list from "./list.js";
import { SURVIVAL_COLUMNS } from "./risk-sets.js";

type Listed = (typeof list)[keyof typeof list];

/** The name of a built-in family. */
export type FamilyName = Listed["kind"]["name"];
/** A built-in family as plain data: its name, or what `huber({ delta })` and its like return. */
export type FamilySpec = FamilyName | ReturnType<Listed>;
/** What the `family` option takes: a name, a family with its parameters, or a `customFamily`. */
export type FamilyInput = FamilySpec | Family;

interface FamilyDefinition extends FamilyDescription {
  /** How many linear predictors a row has: one, or one for each class or target. */
  readonly classes: number;
  /** How a built-in family is named in options and results. */
  readonly spec?: FamilySpec;
  /** A residual's typical size grows as the mean to this power. */
  readonly spreadPower: number;
  loss(rows: FamilyRows): Loss;
  /** The expected y, or the class probabilities. */
  response(link: Float64Array): Float64Array;
  /** A first guess of the intercept, from the mean of y. */
  start(mean: number): number;
}

/** A loss with the arrays that it reads and writes. */
export type BoundLoss = FamilyRows & Loss;

/** A family whose parameters are all known. */
export interface Family extends FamilyDefinition {
  /** Short for `traits.quadratic`. */
  readonly quadratic: boolean;
  /** η is in the units of y. */
  readonly identityLink: boolean;
  /** Some y is a mean that no finite η gives, such as a class or a count of 0, so an unpenalized fit may have no optimum. */
  readonly mayDiverge: boolean;
  /** How many numbers y holds for each row. */
  readonly targetColumns: number;
  /** Its loss on these rows, to be evaluated at many η. */
  bind(space: Workspace, y: Float64Array, weights?: Float64Array): BoundLoss;
  /** Half the weighted mean deviance, each row's loss being held within `limits`. */
  meanLoss(y: Float64Array, link: Float64Array, weights?: Float64Array, limits?: readonly [number, number]): number;
  /** Each row's loss and its derivatives, as ordinary arrays. */
  rowTerms(
    y: Float64Array,
    link: Float64Array,
    weights?: Float64Array,
  ): Pick<FamilyRows, "loss" | "slope" | "curvature">;
}

/** A family, from what describes it and its loss. */
export function assembleFamily(definition: FamilyDefinition): Family {
  const { classes, link: linkName, target, traits } = definition;
  const targetColumns = { number: classes, class: 1, survival: SURVIVAL_COLUMNS }[target.type];
  const bind = (space: Workspace, y: Float64Array, weights?: Float64Array): BoundLoss => {
    const count = y.length / targetColumns;
    const [link, slope, curvature] = [0, 1, 2].map(() => space.scratch(count * classes));
    const rows = { y: space.copy(y), weights, link, loss: space.scratch(count), slope, curvature, space };
    return Object.assign(definition.loss(rows), rows);
  };
  const evaluated = (space: Workspace, y: Float64Array, link: Float64Array, weights?: Float64Array): FamilyRows => {
    const bound = bind(space, y, weights);
    bound.link.set(link);
    bound.evaluate();
    return bound;
  };
  return {
    ...definition,
    quadratic: traits.quadratic,
    identityLink: linkName === "identity",
    mayDiverge: linkName !== undefined && linkName !== "identity" && (target.domain?.includes(0) ?? true),
    targetColumns,
    bind,
    meanLoss: (y, link, weights, limits) =>
      withWorkspace(1, (space) => {
        const { loss } = evaluated(space, y, link, weights);
        const [least, most] = limits ?? [traits.rowwise ? 0 : -Number.MAX_VALUE, Number.MAX_VALUE];
        for (let i = 0; i < loss.length; i++) loss[i] = Math.min(Math.max(loss[i], least), most);
        return dot(loss, sharesOf(space, loss.length, weights), loss.length);
      }),
    rowTerms: (y, link, weights) =>
      withWorkspace(1, (space) => {
        const { loss, slope, curvature } = evaluated(space, y, link, weights);
        return { loss: loss.slice(), slope: slope.slice(), curvature: curvature.slice() };
      }),
  };
}

/**
 * ∂²loss/∂ηₐ∂ηᵦ of one row, given what `curvature` holds for outputs a and b. Softmax couples a row's outputs, as
 * diag(p) − p·pᵀ; under any other link they are independent.
 */
export function outputCurvature({ link }: FamilyDescription, ofA: number, ofB: number, same: boolean): number {
  return (same ? ofA : 0) - (link === "softmax" ? ofA * ofB : 0);
}
