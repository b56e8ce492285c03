import type * as Declared from "../generated/options.js";

export type * from "../generated/options.js";

/** Which columns play which part. */
export interface ColumnOptions
  extends Declared.FeatureOptions,
    Declared.FamilyOptions,
    Pick<Declared.ValidationOptions, "foldColumn" | "groupColumn" | "timeColumn"> {}

/** Every option of a fit. Only `target` is needed. */
export interface ModelOptions
  extends Declared.FeatureOptions,
    Declared.FamilyOptions,
    Declared.TermOptions,
    Declared.PenaltyOptions,
    Declared.ValidationOptions,
    Declared.DecisionOptions,
    Declared.RunOptions {}

/** The options of `selectFeatures`. */
export interface SelectOptions extends ModelOptions, Declared.SelectionOptions {}

type ChoiceOf<Name extends keyof SelectOptions> = Extract<SelectOptions[Name], string>;

/** What `family` takes. */
export type FamilyName = ChoiceOf<"family">;
/** What `penalty` takes. */
export type PenaltyName = ChoiceOf<"penalty">;
/** What `split` takes. */
export type SplitName = ChoiceOf<"split">;
/** What `measure` takes. */
export type MeasureName = ChoiceOf<"measure">;
/** What `criterion` takes. */
export type CriterionName = ChoiceOf<"criterion">;
/** What `rankBy`, and the method of `filter`, take. */
export type FilterName = ChoiceOf<"rankBy">;
/** What `method` takes. */
export type MethodName = ChoiceOf<"method">;
/** What `basis` takes. */
export type BasisName = ChoiceOf<"basis">;

/** Values by the name of a column (which stands for all its terms) or of one term. */
export type ByName<Value> = Readonly<Record<string, Value>>;

/** What is being done, in a few words, and how much of it is done. A `total` of 0 is unknown. */
export type Progress = Parameters<NonNullable<ModelOptions["onProgress"]>>[0];
