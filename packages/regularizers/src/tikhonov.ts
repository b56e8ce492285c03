import { asMatrix, checkFinite, checkOptionNames, type MatrixInput } from "@shrinkfit/linalg";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/** λ·‖matrix·β‖²/2, on the coefficients of the columns as passed. The matrix may be singular, and of any height. */
export function tikhonov(options: { matrix: MatrixInput }): Penalty {
  checkOptionNames("tikhonov", options, ["matrix"]);
  const matrix = asMatrix(options.matrix, "tikhonov's matrix");
  checkFinite(matrix, "tikhonov's matrix");
  const { conjugate: _, ...nothing } = mixture(0, 0);
  return described({ kind: "tikhonov", matrix }, { ...nothing, matrix });
}
