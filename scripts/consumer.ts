// A user's program. check-packages.js type-checks and runs it against the packed packages.
import { denseMatrix } from "@shrinkfit/linalg";
import { fitModel, parseModel, predict, serializeModel } from "@shrinkfit/model";
import { renderReport } from "@shrinkfit/plots/report";
import { elasticNet } from "@shrinkfit/regularizers";
import { fit } from "@shrinkfit/solvers";
import { readTable } from "@shrinkfit/tables";
import { crossValidate } from "@shrinkfit/validation";

function expectNear(actual: number, expected: number): void {
  if (!(Math.abs(actual - expected) < 1e-9)) throw new Error(`expected ${expected}, but got ${actual}`);
}

const x = denseMatrix({ rows: 4, columns: 1, values: Float64Array.of(1, 2, 3, 4) });
const y = [2, 4, 6, 8];
expectNear(fit(x, y, { lambda: 0.5, standardize: false }).coefficients[0], 1.6);

const curve = await crossValidate(x, y, { penalty: elasticNet({ l1Ratio: 0.5 }), folds: 4, lambdas: [1, 0.1] });
expectNear(curve.lambdaMin, 0.1);

const table = await readTable("x,y\n1,2\n2,4\n3,6\n4,8\n");
const result = await fitModel(table, { target: "y", lambda: 0 });
expectNear(Number(predict(parseModel(serializeModel(result.model)), table).prediction[3]), 8);
if (!renderReport(result).includes("<svg")) throw new Error("the report has no figure");

export function mistyped(): void {
  // @ts-expect-error The types are real, and not `any`.
  fit(x, y, { lambda: "large" });
}
