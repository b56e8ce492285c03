/** Where a row is in its file. */
export interface Place {
  source?: string;
  row: number;
}

/** One of a column's outermost values. */
export interface End {
  value: number;
  rows: number;
  /** The first row that holds it. */
  place: Place;
}

/** A column's least and greatest distinct values, each from the outermost inward. */
export interface Ends {
  low: End[];
  high: End[];
}

const KEPT = 12;

/** Gathers the greatest distinct values that it is shown. */
export class Greatest {
  /** A value below this need not be shown. */
  floor: number = Number.NEGATIVE_INFINITY;
  readonly #values = new Float64Array(KEPT).fill(Number.NEGATIVE_INFINITY);
  readonly #counts = new Float64Array(KEPT);
  readonly #firsts = new Int32Array(KEPT);
  #least = 0;

  add(value: number, row: number): void {
    const values = this.#values;
    for (let at = 0; at < KEPT; at++) {
      if (values[at] !== value) continue;
      this.#counts[at]++;
      return;
    }
    values[this.#least] = value;
    this.#counts[this.#least] = 1;
    this.#firsts[this.#least] = row;
    for (let at = 0; at < KEPT; at++) if (values[at] < values[this.#least]) this.#least = at;
    this.floor = values[this.#least];
  }

  /** With a `sign` of −1, the values that it was shown were negated. */
  ends(sign: number, placeOf: (row: number) => Place): End[] {
    const found = [...this.#values.keys()].filter((at) => this.#counts[at] > 0);
    return found
      .sort((a, b) => this.#values[b] - this.#values[a])
      .map((at) => ({ value: sign * this.#values[at] + 0, rows: this.#counts[at], place: placeOf(this.#firsts[at]) }));
  }
}

function mergeSide(first: readonly End[], second: readonly End[], sign: number): End[] {
  const ends = new Map(first.map((end) => [end.value, end]));
  for (const end of second) {
    const known = ends.get(end.value);
    ends.set(end.value, known ? { ...known, rows: known.rows + end.rows } : end);
  }
  return [...ends.values()].sort((a, b) => sign * (b.value - a.value)).slice(0, KEPT);
}

export function mergeEnds(a: Ends, b: Ends): Ends {
  return { low: mergeSide(a.low, b.low, -1), high: mergeSide(a.high, b.high, 1) };
}
