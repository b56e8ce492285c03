// Objects a second, one at a time, for 8 numbers and 2 categories. Build first.
import { predictor } from "../dist/index.js";

const numbers = [..."abcdefgh"];
const levels = Array.from({ length: 20 }, (_, k) => `level ${k}`);
const term = (factor, k) => ({ name: "", factors: [factor], coefficients: [Math.sin(k + 1)] });
const model = {
  format: "shrinkfit-model",
  version: 2,
  link: "identity",
  missing: "mean",
  extrapolate: false,
  intercepts: [1],
  columns: [
    ...numbers.map((name) => ({ name, type: "number", indicator: false, fill: 0, range: [-1, 1] })),
    ...["i", "j"].map((name) => ({ name, type: "category", indicator: false, levels })),
  ],
  terms: [
    ...numbers.map((column) => ({ kind: "value", column })),
    ...["i", "j"].flatMap((column) => levels.map((level) => ({ kind: "level", column, labels: [level] }))),
  ].map(term),
  readings: ["i", "j"].map((name) => [name, { type: "text" }]),
};
const rows = Array.from({ length: 10_000 }, (_, i) => ({
  ...Object.fromEntries(numbers.map((name, j) => [name, Math.sin(i * (j + 1))])),
  i: levels[i % 20],
  j: levels[(7 * i) % 19],
}));

for (const [name, predict] of [
  ["a number", predictor(model)],
  ["two classes", predictor({ ...model, link: "logit", labels: ["no", "yes"] })],
]) {
  const start = performance.now();
  for (let round = 0; round < 100; round++) for (const row of rows) predict(row);
  console.log(`${name}: ${((100 * rows.length) / (performance.now() - start) / 1000).toFixed(1)} million a second`);
}
