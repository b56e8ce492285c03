type Numbers = ArrayLike<number>;

/** The first position of `sorted` that holds at least `value`. */
function lowerBound(sorted: Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The AUC of one class against the rest. Only that class's scores are sorted, with no comparator, which is quick. */
function againstTheRest(y: Numbers, label: number, scores: Float64Array, weights: Numbers | undefined): number {
  const rows = y.length;
  const buffer = new Float64Array(rows);
  let count = 0;
  for (let i = 0; i < rows; i++) if (y[i] === label) buffer[count++] = scores[i];
  const sorted = buffer.subarray(0, count).sort();

  // Tied scores put all their weight at the first of their positions.
  const weightAt = new Float64Array(count + 1);
  for (let i = 0; i < rows; i++) {
    if (y[i] === label) weightAt[lowerBound(sorted, scores[i])] += weights ? weights[i] : 1;
  }
  const weightFrom = weightAt.slice();
  for (let k = count - 1; k >= 0; k--) weightFrom[k] += weightFrom[k + 1];

  let ordered = 0;
  let others = 0;
  for (let i = 0; i < rows; i++) {
    if (y[i] === label) continue;
    const weight = weights ? weights[i] : 1;
    const at = lowerBound(sorted, scores[i]);
    ordered += weight * (weightFrom[at] - (at < count && sorted[at] === scores[i] ? weightAt[at] / 2 : 0));
    others += weight;
  }
  return ordered / (others * weightFrom[0]);
}

/**
 * The weighted chance that a row of class 1 scores above a row of class 0, a tie counting half. With one column of
 * scores per class, the mean of each present class against the rest. NaN when there is only one class.
 */
export function areaUnderCurve(y: Numbers, scores: Numbers, weights?: Numbers): number {
  const rows = y.length;
  const values = scores instanceof Float64Array ? scores : Float64Array.from(scores);
  if (values.length === rows) return againstTheRest(y, 1, values, weights);
  const areas = Array.from({ length: values.length / rows }, (_, k) =>
    againstTheRest(y, k, values.subarray(k * rows, (k + 1) * rows), weights),
  ).filter((area) => !Number.isNaN(area));
  return areas.reduce((sum, area) => sum + area, 0) / areas.length;
}
