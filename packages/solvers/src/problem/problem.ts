import { asMatrix, type MatrixInput } from "@shrinkfit/linalg";
import type { FitOptions, Target } from "../options.js";
import { pilotDelta } from "./pilot.js";
import { checkResponse, checkSolvable, type Rows } from "./rows.js";
import { checkSettings, type Settings } from "./settings.js";

export interface Problem {
  rows: Rows;
  settings: Settings;
}

/** Checks a user's input. The entries of x are checked later, by the first pass over them. */
export function checkProblem(input: MatrixInput, y: Target, options: FitOptions): Problem {
  const x = asMatrix(input);
  const response = checkResponse(y, x.rows, options, (provisional) => pilotDelta(x, provisional, options));
  checkSolvable(response);
  return { rows: { ...response, x }, settings: checkSettings(options, x.columns) };
}
