/**
 * A least-squares problem in upper triangular (or, when wide, trapezoidal) form. The residual sum of squares of its
 * first k columns is `floor` plus the squares of `target` from k on. Only plane rotations change it, so that nearly
 * dependent columns cost no more digits than they must.
 */
export class Triangle {
  rows = 0;
  columns = 0;
  /** The squared length of the part of y that no column reaches. */
  floor = 0;
  /** Entry (i, j) is `values[i * columns + j]`. Those below the diagonal are never read. */
  values = new Float64Array(0);
  target = new Float64Array(0);
  /** The feature in each column. */
  features = new Int32Array(0);
  private spare = new Float64Array(0);

  /** Sets the shape. Storage is kept, with its contents, if it is large enough. */
  resize(rows: number, columns: number): void {
    this.rows = rows;
    this.columns = columns;
    if (this.values.length < rows * columns) this.values = new Float64Array(rows * columns);
    if (this.features.length >= columns) return;
    this.features = new Int32Array(columns);
    this.target = new Float64Array(columns);
    this.spare = new Float64Array(columns);
  }

  /**
   * Becomes what is left of `parent` once its columns before `dropped` are in the model and that column is gone.
   * `parent` may be this triangle itself.
   */
  dropFrom(parent: Triangle, dropped: number): void {
    const stride = parent.columns;
    const columns = stride - dropped - 1;
    const rotations = parent.rows - dropped - 1;
    this.resize(Math.min(rotations + 1, columns), columns);
    const { values, target, features, spare: carried } = this;
    const source = parent.values;
    const corner = dropped * stride + dropped + 1;
    for (let j = 0; j < columns; j++) {
      carried[j] = source[corner + j];
      features[j] = parent.features[dropped + 1 + j];
    }
    let carriedTarget = parent.target[dropped];
    for (let i = 0; i < rotations; i++) {
      const from = corner + (i + 1) * stride;
      const to = i * columns;
      const length = Math.sqrt(carried[i] ** 2 + source[from + i] ** 2);
      const cos = length > 0 ? carried[i] / length : 1;
      const sin = length > 0 ? source[from + i] / length : 0;
      for (let j = i; j < columns; j++) {
        const upper = carried[j];
        const lower = source[from + j];
        values[to + j] = cos * upper + sin * lower;
        carried[j] = cos * lower - sin * upper;
      }
      const lowerTarget = parent.target[dropped + 1 + i];
      target[i] = cos * carriedTarget + sin * lowerTarget;
      carriedTarget = cos * lowerTarget - sin * carriedTarget;
    }
    this.floor = parent.floor;
    if (rotations === columns) this.floor += carriedTarget ** 2;
    else {
      for (let j = rotations; j < columns; j++) values[rotations * columns + j] = carried[j];
      target[rotations] = carriedTarget;
    }
  }

  /** Moves a column to an earlier place, and restores the triangle. Returns the number of entries touched. */
  moveColumn(from: number, to: number): number {
    const { values, target, columns, spare: spike } = this;
    const last = Math.min(from, this.rows - 1);
    moveEntry(this.features, from, to);
    for (let i = 0; i < to; i++) moveEntry(values, i * columns + from, i * columns + to);
    for (let i = to; i <= last; i++) {
      const diagonal = i * columns + i;
      moveEntry(values, i * columns + from, diagonal);
      spike[i] = values[diagonal];
      values[diagonal] = 0;
    }
    for (let i = last; i > to; i--) {
      const length = Math.sqrt(spike[i - 1] ** 2 + spike[i] ** 2);
      if (length === 0) continue;
      const cos = spike[i - 1] / length;
      const sin = spike[i] / length;
      spike[i - 1] = length;
      for (let at = i * columns + i, end = (i + 1) * columns; at < end; at++) {
        const upper = values[at - columns];
        const lower = values[at];
        values[at - columns] = cos * upper + sin * lower;
        values[at] = cos * lower - sin * upper;
      }
      const upperTarget = target[i - 1];
      target[i - 1] = cos * upperTarget + sin * target[i];
      target[i] = cos * target[i] - sin * upperTarget;
    }
    values[to * columns + to] = spike[to];
    return (last + 1) * (from - to) + (last - to) * (columns - to);
  }
}

/** Moves one entry to an earlier place; those between shift up. */
export function moveEntry(values: Float64Array | Int32Array, from: number, to: number): void {
  const moved = values[from];
  for (let at = from; at > to; at--) values[at] = values[at - 1];
  values[to] = moved;
}
