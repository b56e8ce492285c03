import { exp, log } from "@shrinkfit/linalg";
import { defineFamily, type Family } from "./family.js";

/** Writes each η less its row's largest, so that no exponential overflows. */
function lowerByLargest(link: Float64Array, rows: number, out: Float64Array): void {
  for (let i = 0; i < rows; i++) {
    let largest = link[i];
    for (let at = i + rows; at < link.length; at += rows) largest = Math.max(largest, link[at]);
    for (let at = i; at < link.length; at += rows) out[at] = link[at] - largest;
  }
}

/** Divides each row by its sum, which it writes to `sums`. */
function normalize(values: Float64Array, sums: Float64Array): void {
  const rows = sums.length;
  for (let i = 0; i < rows; i++) {
    let sum = 0;
    for (let at = i; at < values.length; at += rows) sum += values[at];
    const inverse = 1 / sum;
    for (let at = i; at < values.length; at += rows) values[at] *= inverse;
    sums[i] = sum;
  }
}

/** ln Σₖ exp(ηₖ) − η_y, for y from 0 to `classes` − 1. */
export function multinomial(classes: number): Family {
  return defineFamily({
    name: "multinomial",
    spec: "multinomial",
    classes,
    evaluate({ y, link, loss, slope, curvature, threads }) {
      const rows = y.length;
      lowerByLargest(link, rows, slope);
      curvature.set(slope);
      exp(curvature, threads);
      normalize(curvature, loss);
      log(loss, threads);
      for (let i = 0; i < rows; i++) loss[i] -= slope[y[i] * rows + i];
      slope.set(curvature);
      for (let i = 0; i < rows; i++) slope[y[i] * rows + i] -= 1;
    },
    response(link) {
      const lowered = new Float64Array(link.length);
      lowerByLargest(link, link.length / classes, lowered);
      const probabilities = lowered.map(Math.exp);
      normalize(probabilities, new Float64Array(link.length / classes));
      return probabilities;
    },
    start: () => 0,
  });
}
