import { dot, sharesOf, type Workspace, withWorkspace } from "@shrinkfit/linalg";
import type { FamilyDescription, FamilyRows, Loss } from "./kind.js";
import type * as list from "./list.js";

export type { FamilyRows };

type Listed = (typeof list)[keyof typeof list];

/** The name of a built-in family. */
export type FamilyName = Listed["kind"]["name"];
/** A built-in family as plain data: its name, or what `huber({ delta })` and its like return. */
export type FamilySpec = FamilyName | ReturnType<Listed>;
/** What the `family` option takes: a name, a family with its parameters, or a `customFamily`. */
export type FamilyInput = FamilySpec | Family;

interface FamilyDefinition extends FamilyDescription, Loss {
  /** How many linear predictors a row has. */
  readonly classes: number;
  /** How a built-in family is named in options and results. */
  readonly spec?: FamilySpec;
  /** The expected y, or the class probabilities. */
  response(link: Float64Array): Float64Array;
  /** A first guess of the intercept, from the mean of y. */
  start(mean: number): number;
}

/** A family whose parameters are all known. */
export interface Family extends FamilyDefinition {
  /** Short for `traits.quadratic`. */
  readonly quadratic: boolean;
  /** η is in the units of y. */
  readonly identityLink: boolean;
  readonly spreadPower: number;
  /** Some y is a mean that no finite η gives, such as a class or a count of 0, so an unpenalized fit may have no optimum. */
  readonly mayDiverge: boolean;
  /** Half the weighted mean deviance, each row's loss being held within `limits`. */
  meanLoss(y: Float64Array, link: Float64Array, weights?: Float64Array, limits?: readonly [number, number]): number;
  /** Each row's loss and its derivatives, as ordinary arrays. */
  rowTerms(y: Float64Array, link: Float64Array): Pick<FamilyRows, "loss" | "slope" | "curvature">;
}

export function familyRows(space: Workspace, y: Float64Array, classes: number): FamilyRows {
  const perClass = (): Float64Array => space.scratch(y.length * classes);
  return {
    y: space.copy(y),
    link: perClass(),
    loss: space.scratch(y.length),
    slope: perClass(),
    curvature: perClass(),
    threads: space.threads,
  };
}

/** A family, from what describes it and its loss. */
export function assembleFamily(definition: FamilyDefinition): Family {
  const evaluated = (space: Workspace, y: Float64Array, link: Float64Array): FamilyRows => {
    const rows = familyRows(space, y, definition.classes);
    rows.link.set(link);
    definition.evaluate(rows);
    return rows;
  };
  return {
    spreadPower: 0,
    ...definition,
    quadratic: definition.traits.quadratic,
    identityLink: definition.link === "identity",
    mayDiverge:
      definition.link !== undefined &&
      definition.link !== "identity" &&
      (definition.target.domain?.includes(0) ?? true),
    meanLoss: (y, link, weights, limits) =>
      withWorkspace(1, (space) => {
        const { loss } = evaluated(space, y, link);
        const [least, most] = limits ?? [0, Number.MAX_VALUE];
        for (let i = 0; i < y.length; i++) loss[i] = Math.min(Math.max(loss[i], least), most);
        return dot(loss, sharesOf(space, y.length, weights), y.length);
      }),
    rowTerms: (y, link) =>
      withWorkspace(1, (space) => {
        const { loss, slope, curvature } = evaluated(space, y, link);
        return { loss: loss.slice(), slope: slope.slice(), curvature: curvature.slice() };
      }),
  };
}
