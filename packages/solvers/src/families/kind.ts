import { type DeclaredParameters, type NumberRange, readParameters } from "@shrinkfit/core";
import type { Workspace } from "@shrinkfit/linalg/internal";

/** How a mean follows from η. With `softmax` the outputs of a row share one probability; with the others each stands alone. */
export type LinkName = "identity" | "log" | "logit" | "softmax";

/** What a family takes as y. */
export interface TargetKind {
  /** A number, a class's label, or a time with whether an event ended it. */
  readonly type: "number" | "class" | "survival";
  /** The numbers that it accepts, if not all. For a class, the shares that may stand in place of labels. */
  readonly domain?: NumberRange;
  /** Each of several targets, or each class, may have a linear predictor of its own. */
  readonly several?: boolean;
}

/** What other code asks of a family, in place of its name. */
export interface FamilyTraits {
  /** The loss is a sum over rows, so rows can be scored apart, and streamed. */
  readonly rowwise: boolean;
  /** False if adding one number to every η changes nothing. */
  readonly intercept: boolean;
  /** The loss is (y − η)²/2, so the moments of x and y are all that a fit needs. */
  readonly quadratic: boolean;
  /** The loss has a scale that is unknown, which criteria and standard errors estimate from the residuals. */
  readonly dispersed: boolean;
  /** The loss grows only linearly in a large residual. */
  readonly robust: boolean;
  /** The loss has a second derivative that standard errors and leverages can rest on. */
  readonly curved: boolean;
  /** y adds up over time at risk, so it may have an exposure. */
  readonly exposure: boolean;
}

export const USUAL_TRAITS: FamilyTraits = {
  rowwise: true,
  intercept: true,
  quadratic: false,
  dispersed: false,
  robust: false,
  curved: true,
  exposure: false,
};

/** All that is known of a family before its parameters are. */
export interface FamilyDescription {
  readonly name: string;
  /** What it is for, in a few words: "a count". */
  readonly help: string;
  readonly target: TargetKind;
  /** Absent for a family of one's own. */
  readonly link?: LinkName;
  readonly traits: FamilyTraits;
  /** What the inverse link of η is. */
  readonly predicts: "mean" | "quantile" | "probability" | "relative risk";
  /** What e to the power of a coefficient is. Absent where a coefficient adds to the prediction. */
  readonly ratio?: "odds ratio" | "rate ratio" | "mean ratio" | "hazard ratio";
  /** The measures that suit it, by name. Cross-validation uses the first unless told otherwise. */
  readonly measures: readonly string[];
  /** The default `tolerance`, where the usual one would cost far more than it is worth. */
  readonly tolerance?: number;
}

/** The rows that a loss is taken over, and room for its results. `link`, `slope` and `curvature` have a column for each output. */
export interface FamilyRows {
  /** Column-major, if a row's target is several numbers. */
  readonly y: Float64Array;
  /** Only a loss that is no sum over rows needs them. It shares itself out so that the rows' weighted mean is right. */
  readonly weights?: Float64Array;
  /** η, the linear predictor. */
  readonly link: Float64Array;
  /** Half the unit deviance. */
  readonly loss: Float64Array;
  /** ∂loss/∂η */
  readonly slope: Float64Array;
  /** ∂²loss/∂η². With the softmax link it holds the p of a row's Hessian, diag(p) − p·pᵀ. */
  readonly curvature: Float64Array;
  /** Where the arrays lie, as the kernels need. */
  readonly space: Workspace;
}

/** A family's loss on some rows. It sees only η and y, never X. */
export interface Loss {
  /** Writes `loss`, `slope` and `curvature` for the present `link`. */
  evaluate(): void;
  /**
   * For a loss that is no sum over rows, at the η last evaluated. Its Hessian is diag(curvature) − CᵀC, once the
   * intercept is taken out. A `coarseness` above 0 gives a C of lower rank, which takes off a little less.
   */
  coupling?(coarseness: number): Coupling;
  /** For a loss with a kink, which `evaluate` leaves exact until this is given a width. */
  readonly smoothing?: Smoothing;
  /** For survival, at the η last evaluated. */
  baseline?(): StratumHazard[];
}

/** Rounds off a loss's kink, so that Newton steps can minimize it. All of this is at the present η. */
export interface Smoothing {
  /** The typical size of a residual. It is above 0. */
  spread(): number;
  /** In the units of η. */
  setWidth(width: number): void;
  /** Moves each row's smoothing, so that its present slope is that of a residual of 0. */
  recentre(): void;
  /** The exact mean loss, and by how much it exceeds the lower bound that the smoothed slopes give. */
  exact(): { loss: number; gap: number };
}

/** A matrix C, with a column for each row of the data. */
export interface Coupling {
  readonly rank: number;
  /** out = C·v */
  project(v: Float64Array, out: Float64Array): void;
}

/** A stratum's cumulative hazard at η = 0, which steps up at each of `times`. */
export interface StratumHazard {
  stratum: number;
  times: number[];
  hazards: number[];
}

/** The rows from which a family learns a parameter that was not given. */
export interface Pilot<Values> {
  readonly y: Float64Array;
  readonly weights?: Float64Array;
  readonly offset?: Float64Array;
  /** √(ln(p + 1)/n): the λ at which a lasso leaves out noise, for a loss whose slopes have a spread of 1. */
  readonly noiseLevel: number;
  /** η of a lasso with these parameters. */
  links(values: Values, lambda: number): Float64Array;
}

/** A built-in family. Its option, flag, checks and place in the model file all follow from this. */
export interface FamilyKind<Name extends string = string, Values = Record<string, number | string>>
  extends FamilyDescription {
  readonly name: Name;
  readonly link: LinkName;
  readonly parameters: DeclaredParameters<Values>;
  /** Does once whatever does not depend on η. */
  bind(rows: FamilyRows, values: Values): Loss;
  /** A residual's typical size grows as the mean to this power, which shapes prediction intervals. 0 by default. */
  spreadPower?(values: Values): number;
  /** Estimates the parameters that have no default. It is asked once, so that every λ and fold has the same loss. */
  learn?(pilot: Pilot<Values>): Values;
  /** A sample of the rows will do for `learn`, so that a streamed table need not be given those parameters. */
  readonly learnsFromSample?: boolean;
}

/** A family with its parameters, as plain data. One that has none is just its name. */
export type SpecOf<Name, Values> = keyof Values extends never ? Name : { readonly kind: Name } & Partial<Values>;

/** Checks a family's parameters, and gives the value for the `family` option. */
export interface FamilyMaker<Name extends string, Values = Record<never, never>> {
  (parameters?: Partial<Values>): SpecOf<Name, Values>;
  readonly kind: FamilyKind<Name, Values>;
}

/** Defines a family. Only the traits that differ from the usual ones need be given. */
export function defineFamily<Name extends string, Values>(
  definition: Omit<FamilyKind<Name, NoInfer<Values>>, "traits"> & { traits?: Partial<FamilyTraits> },
): FamilyMaker<Name, Values> {
  const kind = { ...definition, traits: { ...USUAL_TRAITS, ...definition.traits } };
  const make = (given?: Partial<Values>): SpecOf<Name, Values> => {
    const values = readParameters(kind.name, kind.parameters, given);
    return (Object.keys(kind.parameters).length > 0 ? { kind: kind.name, ...values } : kind.name) as never;
  };
  return Object.assign(make, { kind });
}

export const POSITIVE: NumberRange = { description: "above 0", includes: (value) => value > 0 };
export const NOT_NEGATIVE: NumberRange = { description: "at least 0", includes: (value) => value >= 0 };
