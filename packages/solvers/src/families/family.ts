import { dot, sharesOf, type Workspace, withWorkspace } from "@shrinkfit/linalg";

/** What a family reads and writes, in a Workspace. With several classes, all but `y` and `loss` are rows × classes. */
export interface FamilyRows {
  readonly y: Float64Array;
  /** η, the linear predictor. */
  readonly link: Float64Array;
  /** Half the unit deviance. */
  readonly loss: Float64Array;
  /** ∂loss/∂η */
  readonly slope: Float64Array;
  /** ∂²loss/∂η². With several classes it holds the p of a row's Hessian, diag(p) − p·pᵀ. */
  readonly curvature: Float64Array;
  readonly threads: number;
}

/** A built-in family with its parameters, as plain data. */
export interface HuberSpec {
  readonly kind: "huber";
  readonly delta?: number;
}

export type FamilyName = "gaussian" | "binomial" | "multinomial" | "poisson" | "gamma" | "huber";

export interface FamilyDefinition {
  readonly name: string;
  /** How many linear predictors a row has. */
  readonly classes: number;
  /** The loss is (y − η)²/2, so one Newton step is exact. */
  readonly quadratic?: boolean;
  /** η is in the units of y. */
  readonly identityLink?: boolean;
  /** The targets that it accepts, if not every number. */
  readonly domain?: { readonly description: string; includes(y: number): boolean };
  /** How a built-in family is named in options and results. */
  readonly spec?: FamilyName | HuberSpec;
  evaluate(rows: FamilyRows): void;
  /** The expected y, or the class probabilities. */
  response(link: Float64Array): Float64Array;
  /** A first guess of the intercept, from the mean of y. */
  start(mean: number): number;
}

/** A loss. It sees only η and y, never X. */
export interface Family extends FamilyDefinition {
  /** Half the weighted mean deviance, each row's loss being held within `limits`. */
  meanLoss(y: Float64Array, link: Float64Array, weights?: Float64Array, limits?: readonly [number, number]): number;
  /** Each row's loss and its derivatives, as ordinary arrays. */
  rowTerms(y: Float64Array, link: Float64Array): Pick<FamilyRows, "loss" | "slope" | "curvature">;
}

export type FamilyInput = FamilyName | HuberSpec | Family;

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

export function defineFamily(definition: FamilyDefinition): Family {
  const evaluated = (space: Workspace, y: Float64Array, link: Float64Array): FamilyRows => {
    const rows = familyRows(space, y, definition.classes);
    rows.link.set(link);
    definition.evaluate(rows);
    return rows;
  };
  return {
    ...definition,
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
