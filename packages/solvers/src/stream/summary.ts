import { failure } from "@shrinkfit/core";
import { Moments, type MomentsJson } from "@shrinkfit/linalg";
import { resolveFamily } from "../families/resolve.js";
import { targetRows } from "../problem/targets.js";
import { targetLessOffset } from "../smooth/from-rows.js";
import { checkWidth } from "./parts.js";
import { type Chunk, checkChunk } from "./source.js";

/** All that a gaussian fit needs of any number of rows. Its size depends only on the number of features. */
export class Summary {
  /** Of the features and, last, of y − offset. */
  readonly moments: Moments;

  constructor(readonly features: number) {
    checkWidth(features, 1, 1);
    this.moments = new Moments(features + 1);
  }

  get rows(): number {
    return this.moments.rows;
  }

  /** A chunk that is refused leaves the summary as it was. */
  add(chunk: Chunk): this {
    if (targetRows(chunk?.y) === 0) return this;
    const rows = checkChunk(chunk, { family: resolveFamily() });
    this.#expect(rows.x.columns);
    this.moments.add(rows.x, { last: targetLessOffset(rows), weights: rows.weights });
    return this;
  }

  /** Takes in the rows that `other` has seen. */
  merge(other: Summary): this {
    this.#expect(other.features);
    this.moments.merge(other.moments);
    return this;
  }

  #expect(features: number): void {
    if (features !== this.features)
      throw failure("bad-input", `the summary has ${this.features} features, but got ${features}`, RangeError);
  }

  toJSON(): MomentsJson {
    return this.moments.toJSON();
  }

  static fromJSON(saved: MomentsJson): Summary {
    const moments = Moments.from(saved);
    const summary = new Summary(moments.columns - 1);
    summary.moments.merge(moments);
    return summary;
  }
}
