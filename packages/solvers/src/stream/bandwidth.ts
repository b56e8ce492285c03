/** The share of the rows that a smoothing should cover: at least this, and so many rows for each coefficient. */
const LEAST_SHARE = 0.01;
const ROWS_PER_COEFFICIENT = 8;
const MOST_SHARE = 0.5;
/** A width changes by no more than this factor in a round, and is left alone within the second. */
const MOST_CHANGE = 4;
const CLOSE = 2;
/** Where many residuals are equal, narrowing never covers fewer rows. It stops at this share of the first width. */
const NARROWEST = 1e-7;

/** A loss's kink as it was rounded at one point. */
export interface Band {
  width: number;
  /** The share of the rows' weight on the rounded part. */
  share: number;
}

/**
 * A stream keeps nothing for each row, so a loss with a kink is rounded alike in all of them, as by He, Pan, Tan and Zhou
 * (2023). Each fit narrows its own width until it covers just enough rows to give a Hessian.
 */
export class Bandwidths {
  readonly #share: number;

  constructor(
    readonly first: number,
    readonly coefficientsPerRow: number,
  ) {
    this.#share = Math.min(Math.max(LEAST_SHARE, ROWS_PER_COEFFICIENT * coefficientsPerRow), MOST_SHARE);
  }

  /** The width for the next probe. It is the same one once that has settled. */
  after({ width, share }: Band): number {
    const change = Math.min(Math.max(this.#share / share, 1 / MOST_CHANGE), MOST_CHANGE);
    return change > 1 / CLOSE && change < CLOSE ? width : Math.max(width * change, NARROWEST * this.first);
  }

  /** About how far above the exact minimum that of the rounded loss lies, at most. */
  excess({ width }: Band): number {
    return width * Math.max(this.coefficientsPerRow, LEAST_SHARE / 100);
  }
}
