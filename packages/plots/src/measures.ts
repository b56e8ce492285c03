const MEASURES = new Map<string, [name: string, meaning: string]>([
  ["mse", ["mean squared error", "The average of the squared misses. Lower is better."]],
  ["rmse", ["RMSE", "The root of the mean squared error: a typical miss, in the target's units."]],
  ["mae", ["mean absolute error", "The average size of a miss."]],
  ["r2", ["R²", "The share of the target's variance that is explained: 1 is perfect, and 0 no better than its mean."]],
  ["deviance", ["deviance", "How unlikely the model finds what was observed. Lower is better."]],
  ["pinball", ["pinball loss", "The average miss, with those above and below weighed as the quantile asks."]],
  ["below", ["share below", "The share of the rows at or below their prediction. It should match the quantile."]],
  [
    "concordance",
    ["concordance", "How often the row with the higher risk has its event first: 0.5 is chance, and 1 perfect."],
  ],
  ["misclassification", ["misclassification rate", "The share of the rows that get a wrong class."]],
  ["accuracy", ["accuracy", "The share of the rows that get their true class."]],
  ["auc", ["AUC", "How often a positive row ranks above a negative one: 0.5 is chance, and 1 perfect."]],
  ["precision", ["precision", "The share of the predicted positives that are positive."]],
  ["recall", ["recall", "The share of the positives that are found."]],
  ["f1", ["F1", "The harmonic mean of precision and recall."]],
  [
    "averagePrecision",
    ["average precision", "Precision, averaged over all recalls. Chance gives the share of positives."],
  ],
  ["brier", ["Brier score", "The mean squared error of the probabilities. Lower is better."]],
]);

/** A measure's name in a sentence, such as "mean squared error" for `mse`. */
export function measureName(measure: string): string {
  return MEASURES.get(measure)?.[0] ?? (measure.length <= 4 ? measure.toUpperCase() : measure);
}

/** What a measure says, in a sentence or two. */
export function measureMeaning(measure: string): string | undefined {
  return MEASURES.get(measure)?.[1];
}
