/** Writes each η less its row's largest, so that no exponential overflows. */
export function lowerByLargest(link: Float64Array, rows: number, out: Float64Array): void {
  for (let i = 0; i < rows; i++) {
    let largest = link[i];
    for (let at = i + rows; at < link.length; at += rows) largest = Math.max(largest, link[at]);
    for (let at = i; at < link.length; at += rows) out[at] = link[at] - largest;
  }
}

/** Divides each row by its sum, which it writes to `sums`. */
export function normalize(values: Float64Array, sums: Float64Array): void {
  const rows = sums.length;
  for (let i = 0; i < rows; i++) {
    let sum = 0;
    for (let at = i; at < values.length; at += rows) sum += values[at];
    const inverse = 1 / sum;
    for (let at = i; at < values.length; at += rows) values[at] *= inverse;
    sums[i] = sum;
  }
}

/** The class probabilities, rows × classes. */
export function softmax(link: Float64Array, classes: number): Float64Array {
  const lowered = new Float64Array(link.length);
  lowerByLargest(link, link.length / classes, lowered);
  const probabilities = lowered.map(Math.exp);
  normalize(probabilities, new Float64Array(link.length / classes));
  return probabilities;
}
