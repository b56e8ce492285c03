import { COLUMN_OPTIONS } from "./columns.js";
import { DECISION_OPTIONS } from "./decisions.js";
import type { ModelOption, ModelOptionGroup } from "./declaration.js";
import { FAMILY_OPTIONS } from "./family.js";
import { PENALTY_OPTIONS } from "./penalty.js";
import { PREDICTION_OPTIONS } from "./prediction.js";
import { RUN_OPTIONS } from "./run.js";
import { SELECTION_OPTIONS } from "./selection.js";
import { TERM_OPTIONS } from "./terms.js";
import { VALIDATION_OPTIONS } from "./validation.js";

export type { ModelOption, ModelOptionGroup, Owners } from "./declaration.js";
export { DECISION_OPTIONS, PREDICTION_OPTIONS, SELECTION_OPTIONS };

/** The options of a fit, in the order that the command's help shows them. */
export const MODEL_GROUPS: readonly ModelOptionGroup[] = [
  COLUMN_OPTIONS,
  FAMILY_OPTIONS,
  TERM_OPTIONS,
  PENALTY_OPTIONS,
  VALIDATION_OPTIONS,
  DECISION_OPTIONS,
  RUN_OPTIONS,
];

/** The build writes an interface for each of these, into `generated/options.ts`. */
export const OPTION_GROUPS: readonly ModelOptionGroup[] = [...MODEL_GROUPS, SELECTION_OPTIONS, PREDICTION_OPTIONS];

/** The options of a fit, by name. */
export const MODEL_OPTIONS: Readonly<Record<string, ModelOption>> = Object.fromEntries(
  MODEL_GROUPS.flatMap(({ options }) => Object.entries(options)),
);
