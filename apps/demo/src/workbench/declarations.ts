import type { Accepts } from "@shrinkfit/core";
import type { ModelOption } from "@shrinkfit/model/options";
import generated from "../generated/declarations.json";

/** An option as the library declares it, less the check, which the library makes. */
export interface Declaration extends Omit<ModelOption, "accepts"> {
  readonly accepts: Omit<Accepts, "includes">;
}

export type Declarations = Readonly<Record<string, Declaration>>;

export const MODEL_GROUPS = generated.modelGroups as unknown as { title: string; options: Declarations }[];
export const MODEL_OPTIONS: Declarations = Object.assign({}, ...MODEL_GROUPS.map(({ options }) => options));
export const PREDICTION_OPTIONS = generated.predictionOptions as Declarations;
export const EXPORT_OPTIONS = generated.exportOptions as Declarations;
export const TABLE_OPTIONS = generated.tableOptions as Declarations;
export const PENALTY_LABELS: Record<string, string> = generated.penaltyLabels;
export const FAMILY_HELP: Record<string, string> = generated.familyHelp;

/** Whether an option takes a single value. Some take a list as well. */
export function takesOne({ accepts }: Declaration): boolean {
  return !accepts.type.startsWith("readonly");
}

export function takesList({ accepts }: Declaration): boolean {
  return accepts.type.endsWith("[]");
}
