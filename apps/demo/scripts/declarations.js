// Writes the libraries' declarations of their options as plain data. Importing them would bring the solvers and their
// WebAssembly into the page, which needs only their words.
import { mkdirSync, writeFileSync } from "node:fs";
import { EXPORT_OPTIONS } from "@shrinkfit/export";
import { MODEL_GROUPS, PREDICTION_OPTIONS } from "@shrinkfit/model/options";
import { PENALTY_KINDS } from "@shrinkfit/regularizers/internal";
import { FAMILY_KINDS } from "@shrinkfit/solvers/internal";
import { FILE_OPTIONS, VALUE_OPTIONS } from "@shrinkfit/tables/internal";

const declarations = {
  modelGroups: MODEL_GROUPS,
  predictionOptions: PREDICTION_OPTIONS.options,
  exportOptions: EXPORT_OPTIONS.options,
  tableOptions: { ...VALUE_OPTIONS.options, ...FILE_OPTIONS.options },
  penaltyLabels: Object.fromEntries(PENALTY_KINDS.map(({ name, label }) => [name, label])),
  familyHelp: Object.fromEntries(FAMILY_KINDS.map(({ name, help }) => [name, help])),
};

const folder = new URL("../src/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("declarations.json", folder), JSON.stringify(declarations));
