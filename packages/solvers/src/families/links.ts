import type { LinkName } from "./kind.js";
import { softmax } from "./softmax.js";

export interface Link {
  /** The expected y, or the class probabilities, laid out as `link` is. */
  response(link: Float64Array, outputs: number): Float64Array;
  /** The η that gives this mean: a first guess of the intercept. */
  start(mean: number): number;
}

export const LINKS: Record<LinkName, Link> = {
  identity: { response: (link) => link.slice(), start: (mean) => mean },
  log: { response: (link) => link.map(Math.exp), start: Math.log },
  logit: {
    response: (link) => link.map((eta) => 1 / (1 + Math.exp(-eta))),
    start: (mean) => Math.log(mean / (1 - mean)),
  },
  softmax: { response: softmax, start: () => 0 },
};
