type Numbers = ArrayLike<number>;

/** The weights of the two classes at and between the distinct scores of the positive rows. */
export interface Ranking {
  /** Rising. */
  scores: Float64Array;
  positives: Float64Array;
  /** The negative rows that have exactly each score. */
  tied: Float64Array;
  /** The negative rows between each score and the one before it; last, those above them all. */
  below: Float64Array;
}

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

/** Ranks one class against the rest. Only that class's scores are sorted, with no comparator, which is quick. */
export function rank(y: Numbers, label: number, all: Numbers, weights?: Numbers): Ranking {
  const buffer = new Float64Array(y.length);
  let count = 0;
  for (let i = 0; i < y.length; i++) if (y[i] === label && weights?.[i] !== 0) buffer[count++] = all[i];
  buffer.subarray(0, count).sort();
  let distinct = 0;
  for (let k = 0; k < count; k++) if (k === 0 || buffer[k] !== buffer[k - 1]) buffer[distinct++] = buffer[k];

  const scores = buffer.subarray(0, distinct);
  const [positives, tied, below] = [distinct, distinct, distinct + 1].map((length) => new Float64Array(length));
  for (let i = 0; i < y.length; i++) {
    const weight = weights ? weights[i] : 1;
    if (weight === 0) continue;
    const at = lowerBound(scores, all[i]);
    if (y[i] === label) positives[at] += weight;
    else if (at < distinct && scores[at] === all[i]) tied[at] += weight;
    else below[at] += weight;
  }
  return { scores, positives, tied, below };
}

/** Goes down the scores, with the weights of the positive and the negative rows that have at least each. */
export function descend(
  { scores, positives, tied, below }: Ranking,
  visit: (at: number, truePositives: number, falsePositives: number) => void,
): void {
  let [truePositives, falsePositives] = [0, 0];
  for (let at = scores.length - 1; at >= 0; at--) {
    truePositives += positives[at];
    falsePositives += tied[at] + below[at + 1];
    visit(at, truePositives, falsePositives);
  }
}

/** The total weight of each class. */
export function totals({ positives, tied, below }: Ranking): { positive: number; negative: number } {
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);
  return { positive: sum(positives), negative: sum(tied) + sum(below) };
}
