import type { LinkName, Model } from "../file/model.js";

/** Writes the expected target, or the probability of each class, from the first `count` values of η. */
type Inverse = (eta: Float64Array, count: number, means: Float64Array) => void;

export const logistic = (eta: number): number => 1 / (1 + Math.exp(-eta));

const rowwise =
  (inverse: (eta: number) => number): Inverse =>
  (eta, count, means) => {
    for (let c = 0; c < count; c++) means[c] = inverse(eta[c]);
  };

function softmax(eta: Float64Array, count: number, means: Float64Array): void {
  const largest = eta[likeliest(eta, count)];
  let total = 0;
  for (let c = 0; c < count; c++) {
    means[c] = Math.exp(eta[c] - largest);
    total += means[c];
  }
  for (let c = 0; c < count; c++) means[c] /= total;
}

export const LINKS: Record<LinkName, Inverse> = {
  identity: rowwise((eta) => eta),
  log: rowwise(Math.exp),
  logit: rowwise(logistic),
  softmax,
};

function likeliest(eta: Float64Array, count: number): number {
  let best = 0;
  for (let c = 1; c < count; c++) if (eta[c] > eta[best]) best = c;
  return best;
}

/** Writes what each output expects, in the target's units. */
export function respond({ link, intercepts, smearing }: Model, eta: Float64Array, means: Float64Array): void {
  LINKS[link](eta, intercepts.length, means);
  if (smearing !== undefined) for (let c = 0; c < intercepts.length; c++) means[c] *= smearing;
}

/** The position of the predicted class among the labels. */
export function chooseClass(eta: Float64Array, outputs: number, cutoff: number | undefined): number {
  if (outputs > 1) return likeliest(eta, outputs);
  return +(cutoff === undefined ? eta[0] > 0 : logistic(eta[0]) >= cutoff);
}
