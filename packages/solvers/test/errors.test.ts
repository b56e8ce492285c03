import { denseMatrix } from "@shrinkfit/linalg";
import { groupLasso, lasso, mcp, ridge, tikhonov } from "@shrinkfit/regularizers";
import { expect, test } from "vitest";
import { customFamily, fit, fitPath, huber, predictClass, predictLink } from "../src/index.js";
import { STORAGES } from "./support/matrices.js";

const X = [1, 2, 4].map((value) => [value, value % 2]);
const Y = [1, 3, 2];

test.each([
  [/y must hold numbers, but row 1 .* is null/, { y: [7, null, 7] }],
  [/y must hold numbers, but row 0 .* is "1"/, { y: ["1", "2", "3"] }],
  [/y must be finite, but row 2 .* is NaN/, { y: [1, 2, Number.NaN] }],
  [/x has 3 rows, but y has 2 values/, { y: [1, 2] }],
  [/x has no rows/, { x: [], y: [] }],
  [/ragged: row 2/, { x: X.with(2, [1]) }],
  [/column 0 .* too large to square/, { x: X.with(0, [1e200, 1]) }],
  [/weights must be finite and not negative, but row 1 .* is -1/, { weights: [1, -1, 1] }],
  [/weights are all 0/, { weights: [0, 0, 0] }],
  [/x has 3 rows, but weights has 2 values/, { weights: [1, 1] }],
  [/offset must be finite, but row 0 .* is Infinity/, { offset: [Infinity, 0, 0] }],
  [/unknown option "alpha"/, { alpha: 1 }],
  [/unknown family "logistic"; use .*binomial/, { family: "logistic" }],
  [/only one class, 1,/, { family: "binomial", y: [1, 1, 1] }],
  [/binomial needs two classes, but y has 3 .*multinomial/, { family: "binomial" }],
  [/labels of one type, but row 1 .* is "1"/, { family: "binomial", y: [0, "1", 1] }],
  [/class "b" has weight 0/, { family: "binomial", y: ["a", "b", "a"], weights: [1, 0, 1] }],
  [/poisson y must be at least 0, but row 1/, { family: "poisson", y: [1, -1, 0] }],
  [/y is 0 in every row/, { family: "poisson", y: [0, 0, 0] }],
  [/gamma y must be above 0, but row 2/, { family: "gamma", y: [1, 1, 0] }],
  [/a function that was not called/, { penalty: lasso }],
  [/penalty must be one such as lasso\(\).*"ridge"/, { penalty: "ridge" }],
  [/penaltyFactors must be at least 0, but column 1/, { penaltyFactors: [1, -1] }],
  [/x has 2 columns, but penaltyFactors has 1/, { penaltyFactors: [1] }],
  [/lower is above upper for column 1/, { lower: [0, 2], upper: 1 }],
  [/upper must be finite or Infinity/, { upper: Number.NaN }],
  [/x has 2 columns, but groups has 3/, { penalty: groupLasso({ groups: [0, 0, 1] }) }],
  [/lower and upper cannot be used with groups/, { penalty: groupLasso({ groups: [0, 0] }), lower: 0 }],
  [/differ in group "g"/, { penalty: groupLasso({ groups: ["g", "g"] }), penaltyFactors: [1, 2] }],
  [/x has 2 columns, but tikhonov's matrix has 1/, { penalty: tikhonov({ matrix: [[1]] }) }],
  [/intercept must be true or false, but it is "false"/, { intercept: "false" }],
  [/tolerance must be a number above 0/, { tolerance: 0 }],
  [/threads must be a number that is whole/, { threads: 1.5 }],
  [/relax must be a number from 0 to 1/, { relax: 2 }],
  [/relax .* needs one that drops some/, { penalty: ridge(), relax: 0.5 }],
])("fit and fitPath refuse with %s", (message, { x = X, y = Y, ...options }) => {
  expect(() => fit(x, y, { ...options, lambda: 0.1 })).toThrow(message);
  expect(() => fitPath(x, y, options)).toThrow(message);
});

test.each(STORAGES)("a NaN in $name x is named by every route, even in a row of weight 0", ({ store }) => {
  const x = store(X.with(2, [4, Number.NaN]));
  const model = { family: "gaussian", intercept: 0, coefficients: [1, 1] };
  const attempts = [
    () => fit(x, Y, { lambda: 0.1 }),
    () => fitPath(x, Y),
    () => fitPath(x, Y, { family: "huber" }),
    () => fitPath(x, Y, { weights: [1, 1, 0] }),
    () => predictLink(model, x),
  ];
  for (const attempt of attempts) expect(attempt).toThrow("row 2, column 1 (counting from 0) is NaN");
});

test.each([
  [/either lambda or budget/, () => fit(X, Y)],
  [/either lambda or budget, and not both/, () => fit(X, Y, { lambda: 1, budget: 1 })],
  [/lambda must be a number of at least 0, but it is -1/, () => fit(X, Y, { lambda: -1 })],
  [/budget must be a number above 0/, () => fit(X, Y, { budget: 0 })],
  [/budget needs lasso\(\) or ridge\(\)/, () => fit(X, Y, { budget: 1, penalty: mcp() })],
  [/no coefficients within their bounds fit a budget/, () => fit(X, Y, { budget: 0.1, lower: 1 })],
  [/unknown option "lambda" for fitPath/, () => fitPath(X, Y, { lambda: 1 })],
  [/lambdas must be an array with at least one/, () => fitPath(X, Y, { lambdas: [] })],
  [/lambdas\[1\] must be a number/, () => fitPath(X, Y, { lambdas: [1, Number.NaN] })],
  [/fits 0 to 99, so there is none at 100/, () => fitPath(X, Y).at(100)],
  [/delta must be a number above 0/, () => huber({ delta: 0 })],
  [/customFamily needs slope/, () => customFamily({ loss: () => 0 })],
  [/fit has 2 features, but x has 1 columns/, () => predictLink(fit(X, Y, { lambda: 1 }), [[1]])],
  [/only a binomial or multinomial fit predicts classes/, () => predictClass(fit(X, Y, { lambda: 1 }), X)],
])("a call is refused with %s", (message, attempt) => {
  expect(attempt).toThrow(message);
});

test("a problem beyond WebAssembly's memory is refused with the limit, and later fits work", () => {
  const before = fit(X, Y, { lambda: 0.1 });
  // Its linear predictors alone, one for each row and class, take 4.8 GB.
  const y = new Float64Array(200_000).map((_, i) => i % 3000);
  const x = denseMatrix({ rows: y.length, columns: 1, values: y });
  expect(() => fit(x, y, { family: "multinomial", lambda: 0.1 })).toThrow(/WebAssembly's memory ends at 4 GiB/);
  expect(fit(X, Y, { lambda: 0.1 })).toEqual(before);
});
