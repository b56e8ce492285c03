import { moveEntry, type Triangle } from "./triangle.js";

/** A unit column with less than this left, once the model's columns are projected out, depends on them. */
export const DEPENDENT = 1e-10;

/** Puts a triangle's columns in the order in which forward selection would take them. */
export class ForwardOrdering {
  private readonly squares: Float64Array;
  private readonly products: Float64Array;

  constructor(columns: number) {
    this.squares = new Float64Array(columns);
    this.products = new Float64Array(columns);
  }

  /**
   * Fills the first `places` places, and returns the number of entries touched. The first column is exactly the best
   * one. The later ones rest on downdated sums, whose rounding can only make the order less helpful.
   */
  apply(triangle: Triangle, places: number): number {
    const { squares, products } = this;
    const { rows, columns } = triangle;
    for (let j = 0; j < columns; j++) squares[j] = products[j] = 0;
    for (let i = 0; i < rows; i++) this.addRow(triangle, i, 1);
    let work = rows * columns;
    for (let place = 0; place < Math.min(places, rows); place++) {
      let best = place;
      let bestGain = -1;
      for (let j = place; j < columns; j++) {
        if (squares[j] > DEPENDENT ** 2 && products[j] ** 2 > bestGain * squares[j]) {
          best = j;
          bestGain = products[j] ** 2 / squares[j];
        }
      }
      if (best > place) {
        work += triangle.moveColumn(best, place);
        moveEntry(squares, best, place);
        moveEntry(products, best, place);
      }
      this.addRow(triangle, place, -1);
    }
    return work;
  }

  private addRow({ values, target, columns }: Triangle, row: number, sign: 1 | -1): void {
    const { squares, products } = this;
    const y = target[row];
    for (let j = row, at = row * columns + row; j < columns; j++, at++) {
      const signed = sign * values[at];
      squares[j] += signed * values[at];
      products[j] += signed * y;
    }
  }
}
