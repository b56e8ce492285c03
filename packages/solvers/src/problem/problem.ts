import { asMatrix, type MatrixInput } from "@shrinkfit/linalg";
import type { FamilySpec } from "../families/family.js";
import { familyKind, resolveFamily, unknownParameters } from "../families/resolve.js";
import type { FitOptions, Target } from "../options.js";
import { pilotOf } from "./pilot.js";
import { checkResponse, checkSolvable, type Rows } from "./rows.js";
import { checkSettings, type Settings } from "./settings.js";

export interface Problem {
  rows: Rows;
  settings: Settings;
}

/** Checks a user's input. The entries of x are checked later, by the first pass over them. */
export function checkProblem(input: MatrixInput, y: Target, options: FitOptions): Problem {
  const x = asMatrix(input);
  const response = checkResponse(y, x.rows, options);
  checkSolvable(response);
  const learned =
    unknownParameters(options.family).length > 0 &&
    familyKind(response.family.name).learn?.(pilotOf(x, response, options));
  if (learned)
    response.family = resolveFamily({ kind: response.family.name, ...learned } as FamilySpec, response.family);
  return { rows: { ...response, x }, settings: checkSettings(options, x.columns) };
}
