import type { FamilyName, PenaltyName } from "./options.js";

/** A fitted model: plain JSON. `serializeModel` writes it, and `parseModel` checks and reads it. */
export interface Model {
  format: "shrinkfit-model";
  version: 1;
  target: string;
  family: FamilyName;
  labels?: string[];
  penalty: PenaltyName;
  lambda: number;
  /** The columns that prediction needs. */
  columns: { name: string; type: "number" | "date" | "category" }[];
  offset?: string;
  weights?: string;
}
