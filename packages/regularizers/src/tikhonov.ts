import { checkOptionNames } from "@shrinkfit/core";
import { asMatrix, type MatrixInput } from "@shrinkfit/linalg";
import { checkFinite } from "@shrinkfit/linalg/internal";
import { mixture } from "./mixture.js";
import { described, type Penalty } from "./penalty.js";

/**
 * λ·‖matrix·β‖²/2, on the coefficients of the columns as passed. The matrix may be singular, and of any height.
 *
 * @example
 * fit(x, y, { penalty: tikhonov({ matrix: firstDifferences(3) }), lambda: 0.1 });
 */
export function tikhonov(options: { matrix: MatrixInput }): Penalty {
  checkOptionNames("tikhonov", options, ["matrix"]);
  const matrix = asMatrix(options.matrix, "tikhonov's matrix");
  checkFinite(matrix, "tikhonov's matrix");
  return described({ kind: "tikhonov", matrix }, mixture(0, 0), { conjugate: undefined, matrix });
}
