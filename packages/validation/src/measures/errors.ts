type Numbers = ArrayLike<number>;

/** Σ w·|y − ŷ|^power / Σw. With one column of ŷ per class, y stands for its indicator and the classes are summed. */
function meanDistance(y: Numbers, predicted: Numbers, weights: Numbers | undefined, power: 1 | 2): number {
  const rows = y.length;
  const classes = predicted.length / rows;
  let sum = 0;
  let total = 0;
  for (let k = 0; k < classes; k++) {
    total = 0;
    for (let i = 0; i < rows; i++) {
      const weight = weights ? weights[i] : 1;
      if (weight === 0) continue;
      const error = (classes === 1 ? y[i] : Number(y[i] === k)) - predicted[k * rows + i];
      sum += weight * (power === 2 ? error * error : Math.abs(error));
      total += weight;
    }
  }
  return sum / total;
}

export function weightedMean(values: Numbers, weights?: Numbers): number {
  let sum = 0;
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    const weight = weights ? weights[i] : 1;
    // Measured from the first value, so that equal values have exactly that mean.
    sum += weight * (values[i] - values[0]);
    total += weight;
  }
  return values[0] + sum / total;
}

/** Σ w·(y − ŷ)² / Σw. Of probabilities, that is the Brier score. */
export function meanSquaredError(y: Numbers, predicted: Numbers, weights?: Numbers): number {
  return meanDistance(y, predicted, weights, 2);
}

/** Σ w·|y − ŷ| / Σw. */
export function meanAbsoluteError(y: Numbers, predicted: Numbers, weights?: Numbers): number {
  return meanDistance(y, predicted, weights, 1);
}

/** 1 − MSE / (the MSE of these rows' own mean). NaN when y does not vary. */
export function rSquared(y: Numbers, predicted: Numbers, weights?: Numbers): number {
  const rows = y.length;
  const classes = predicted.length / rows;
  const means = new Float64Array(predicted.length);
  for (let k = 0; k < classes; k++) {
    const target = classes === 1 ? y : Float64Array.from(y).map((label) => Number(label === k));
    means.fill(weightedMean(target, weights), k * rows, (k + 1) * rows);
  }
  const variance = meanSquaredError(y, means, weights);
  return variance > 0 ? 1 - meanSquaredError(y, predicted, weights) / variance : Number.NaN;
}

/** The weighted share of wrong classes. A single column of `link` predicts class 1 where it is above 0. */
export function misclassification(y: Numbers, link: Numbers, weights?: Numbers): number {
  const rows = y.length;
  const classes = link.length / rows;
  let wrong = 0;
  let total = 0;
  for (let i = 0; i < rows; i++) {
    let predicted = classes === 1 && link[i] > 0 ? 1 : 0;
    for (let k = 1; k < classes; k++) if (link[k * rows + i] > link[predicted * rows + i]) predicted = k;
    const weight = weights ? weights[i] : 1;
    if (predicted !== y[i]) wrong += weight;
    total += weight;
  }
  return wrong / total;
}
