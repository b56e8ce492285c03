import { accepts } from "@shrinkfit/core";
import { FAMILY_KINDS } from "@shrinkfit/solvers/internal";
import type { FamilyName } from "../types/options.js";
import { type ModelOptionGroup, owners, parameterOptions } from "./declaration.js";

const { column, flag, oneOf } = accepts;

/** The names that `family` takes. */
export const FAMILIES = FAMILY_KINDS.map(({ name }) => name) as readonly FamilyName[];

const survival = owners("family", FAMILY_KINDS, ({ target }) => target.type === "survival");

export const FAMILY_OPTIONS: ModelOptionGroup = {
  title: "Family",
  typeName: "FamilyOptions",
  options: {
    family: {
      label: "Family",
      help: `The loss: ${FAMILY_KINDS.map(({ name, help }) => `${name} for ${help}`).join("; ")}. By default it follows the target.`,
      accepts: oneOf(FAMILIES),
    },
    logTarget: {
      label: "Logarithm of the target",
      help: "Fits the logarithm of the target, and predicts in the target's units.",
      accepts: flag,
    },
    exposure: {
      label: "Exposure",
      help: "The column with each row's time at risk, to which its expected target is proportional.",
      accepts: column,
      appliesTo: owners("family", FAMILY_KINDS, ({ traits }) => traits.exposure),
    },
    event: {
      label: "Event",
      help: "The column that says whether a row's time ended in the event, or was censored.",
      accepts: column,
      appliesTo: survival,
    },
    start: {
      label: "Start of risk",
      help: "The column with the time at which a row comes to be at risk.",
      accepts: column,
      appliesTo: survival,
    },
    strata: {
      label: "Stratum",
      help: "Rows with the same value here share a baseline hazard.",
      accepts: column,
      appliesTo: survival,
    },
    ...parameterOptions("family", FAMILY_KINDS),
  },
};
