// The conversions of docs/coming-from.md, against fits that the scripts in fixtures/peers made.
import { elasticNet, ridge } from "@shrinkfit/regularizers";
import { expect, test } from "vitest";
import { fit } from "../src/index.js";
import data from "./fixtures/peers/data.json";
import glmnet from "./fixtures/peers/glmnet.json";
import scikit from "./fixtures/peers/scikit.json";

const { x, weights } = data;
const total = weights.reduce((a, b) => a + b);
const mean = (values) => values.reduce((sum, value, i) => sum + weights[i] * value, 0) / total;
const s = Math.sqrt(mean(data.gaussian.map((y) => y * y)) - mean(data.gaussian) ** 2);

function expectSlopes(options, expected) {
  const { coefficients } = fit(x, data[options.family ?? "gaussian"], { weights, ...options });
  expect([coefficients].flat().flatMap((ofClass) => [...ofClass])).toEqual(
    expected.map((slope) => expect.closeTo(slope, 5)),
  );
}

const unstandardized = 0.3 + 0.7 / s;

test.each([
  ["lasso", { lambda: 0.6 }],
  ["elastic net", { lambda: 0.6, penalty: elasticNet({ l1Ratio: 0.3 }) }],
  ["ridge", { lambda: 0.6, penalty: elasticNet({ l1Ratio: 0 }) }],
  ["ridge", { lambda: 0.6 / s, penalty: ridge() }],
  [
    "unstandardized",
    { lambda: 0.6 * unstandardized, penalty: elasticNet({ l1Ratio: 0.3 / unstandardized }), standardize: false },
  ],
  ["penalty.factor", { lambda: 0.6, penaltyFactors: [0, 1, 2, 5].map((factor) => (factor * 4) / 8) }],
  ["binomial", { family: "binomial", lambda: 0.05, penalty: elasticNet({ l1Ratio: 0.3 }) }],
  ["binomial ridge", { family: "binomial", lambda: 0.05, penalty: ridge() }],
  ["poisson", { family: "poisson", lambda: 0.05, penalty: elasticNet({ l1Ratio: 0.3 }) }],
])("glmnet: %s", (name, options) => expectSlopes(options, glmnet[name]));

const fromC = 1 / (0.2 * total);

test.each([
  ["Lasso", { lambda: 0.6 }],
  ["ElasticNet", { lambda: 0.6, penalty: elasticNet({ l1Ratio: 0.3 }) }],
  ["Ridge", { lambda: 25 / total, penalty: ridge() }],
  ["LogisticRegression", { family: "binomial", lambda: fromC, penalty: ridge() }],
  ["LogisticRegression, l1_ratio", { family: "binomial", lambda: fromC, penalty: elasticNet({ l1Ratio: 0.7 }) }],
  ["LogisticRegression, classes", { family: "multinomial", lambda: fromC, penalty: ridge() }],
  ["PoissonRegressor", { family: "poisson", lambda: 0.6, penalty: ridge() }],
  ["GammaRegressor", { family: "gamma", lambda: 0.6, penalty: ridge() }],
])("scikit-learn: %s", (name, options) => expectSlopes({ ...options, standardize: false }, scikit[name]));
