// A user's program. check-packages.js type-checks and runs it against the packed packages.
import { denseMatrix } from "@shrinkfit/linalg";
import { fitModel, parseModel, predict, serializeModel } from "@shrinkfit/model";
import { renderReport } from "@shrinkfit/plots/report";
import { predictor } from "@shrinkfit/predict";
import { elasticNet } from "@shrinkfit/regularizers";
import { fit } from "@shrinkfit/solvers";
import { readTable } from "@shrinkfit/tables";
import { crossValidate } from "@shrinkfit/validation";
import exported from "./out/exported.js";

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

const rows = y.map((rent, i) => ({ area: i + 1, rent }));
const { model } = await fitModel(rows, { target: "rent", lambda: 0 });
expectNear(predictor(model)({ area: 5 }).prediction, 10);
expectNear(exported([{ x: 4 }])[0].prediction, 7.4);

export function mistyped(): void {
  // @ts-expect-error The predictor knows the rows' keys.
  predictor(model)({ aera: 5 });
  // @ts-expect-error So does an exported module.
  exported({ z: 4 });
  // @ts-expect-error The types are real, and not `any`.
  fit(x, y, { lambda: "large" });
}
