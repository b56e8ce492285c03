import type { LinkName, Model } from "../file/model.js";

export const logistic = (eta: number): number => 1 / (1 + Math.exp(-eta));

/** The inverse of each link. The softmax's values are then divided by their total. */
export const LINKS: Record<LinkName, (eta: number) => number> = {
  identity: (eta) => eta,
  log: Math.exp,
  logit: logistic,
  softmax: Math.exp,
};

/** The position of the predicted class among the labels. */
export function chooseClass(eta: Float64Array, outputs: number, cutoff?: number): number {
  if (outputs === 1) return +(cutoff === undefined ? eta[0] > 0 : logistic(eta[0]) >= cutoff);
  let best = 0;
  for (let c = 1; c < outputs; c++) if (eta[c] > eta[best]) best = c;
  return best;
}

/** Writes what each output expects: the target in its own units, or a probability. */
export function respond({ link, intercepts, smearing = 1 }: Model, eta: Float64Array, means: Float64Array): void {
  const outputs = intercepts.length;
  const isShared = link === "softmax";
  const largest = isShared ? eta[chooseClass(eta, outputs)] : 0;
  let total = 0;
  for (let c = 0; c < outputs; c++) {
    means[c] = LINKS[link](eta[c] - largest) * smearing;
    total += means[c];
  }
  if (isShared) for (let c = 0; c < outputs; c++) means[c] /= total;
}
