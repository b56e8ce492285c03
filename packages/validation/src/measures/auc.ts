import { descend, type Ranking, rank, totals } from "./ranking.js";

type Numbers = ArrayLike<number>;

/** A measure of class 1's ranking or, with one column of scores per class, its mean over the classes that define it. */
function overClasses(of: (ranking: Ranking) => number, y: Numbers, scores: Numbers, weights?: Numbers): number {
  const rows = y.length;
  const values = scores instanceof Float64Array ? scores : Float64Array.from(scores);
  if (values.length === rows) return of(rank(y, 1, values, weights));
  const found = Array.from({ length: values.length / rows }, (_, k) =>
    of(rank(y, k, values.subarray(k * rows, (k + 1) * rows), weights)),
  ).filter((value) => !Number.isNaN(value));
  return found.reduce((sum, value) => sum + value, 0) / found.length;
}

function area(ranking: Ranking): number {
  const { positive, negative } = totals(ranking);
  let ordered = 0;
  descend(ranking, (at, _, falsePositives) => {
    ordered += ranking.positives[at] * (negative - falsePositives + ranking.tied[at] / 2);
  });
  return ordered / (positive * negative);
}

function meanPrecision(ranking: Ranking): number {
  let sum = 0;
  descend(ranking, (at, truePositives, falsePositives) => {
    sum += (ranking.positives[at] * truePositives) / (truePositives + falsePositives);
  });
  return sum / totals(ranking).positive;
}

/**
 * The weighted chance that a row of class 1 scores above a row of class 0, a tie counting half. With one column of
 * scores per class, the mean of each present class against the rest. NaN when there is only one class.
 */
export function areaUnderCurve(y: Numbers, scores: Numbers, weights?: Numbers): number {
  return overClasses(area, y, scores, weights);
}

/**
 * The precision at each row of class 1, were its score the cutoff, averaged over those rows: the area under precision
 * against recall, without interpolation. Several classes are averaged as in `areaUnderCurve`. NaN without class 1.
 */
export function averagePrecision(y: Numbers, scores: Numbers, weights?: Numbers): number {
  return overClasses(meanPrecision, y, scores, weights);
}
