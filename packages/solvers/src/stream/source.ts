import { failure, noticeOf, show, text } from "@shrinkfit/core";
import { asMatrix, type MatrixInput } from "@shrinkfit/linalg";
import { checkFinite } from "@shrinkfit/linalg/internal";
import type { Family, FamilyInput } from "../families/family.js";
import { describeFamily, hasClasses, resolveFamily, unknownParameters } from "../families/resolve.js";
import type { Label, Target } from "../options.js";
import { codeLabels } from "../problem/labels.js";
import { checkResponse, type Rows } from "../problem/rows.js";
import { codeTarget, holdsShares } from "../problem/targets.js";
import { checkVector } from "../problem/vectors.js";
import { MAX_FEATURES } from "./parts.js";

/** Some rows of a problem. */
export interface Chunk {
  x: MatrixInput;
  y: Target;
  weights?: ArrayLike<number>;
  offset?: ArrayLike<number>;
  /** A fold number per row, for cross-validation. */
  folds?: ArrayLike<number>;
}

type Chunks = Iterable<Chunk> | AsyncIterable<Chunk>;

/** Gives the same rows, in the same order, each time that it is called or iterated. */
export type ChunkSource = Chunks | (() => Chunks);

/** A family with the labels of its classes. */
export interface Coding {
  family: Family;
  labels?: Label[];
}

function codeClasses(y: Target, labels: readonly Label[]): Float64Array {
  const places = new Map(labels.map((label, place) => [label, place]));
  return Float64Array.from(y as ArrayLike<Label>, (label) => {
    const place = places.get(label);
    if (place === undefined)
      throw failure("bad-input", `y has the label ${show(label)}, which an earlier pass did not see`, RangeError);
    return place;
  });
}

/** The coding with as many targets as this chunk has, for a family that takes several. */
export function withTargetsOf({ x, y }: Chunk, coding: Coding): Coding {
  const { target, spec } = coding.family;
  if (target.type !== "number" || !target.several) return coding;
  return { family: resolveFamily(spec, codeTarget(y, asMatrix(x).rows, spec)) };
}

export function checkChunk(chunk: Chunk, { family, labels }: Coding): Rows {
  const x = asMatrix(chunk.x);
  checkFinite(x);
  const y = labels ? codeClasses(chunk.y, labels) : chunk.y;
  // Unlike those of a whole problem, the weights of a chunk may all be 0.
  const test = (weight: number): boolean => weight >= 0 && weight < Infinity;
  const rule = { name: "weights", per: "row", length: x.rows, description: "finite and not negative", test } as const;
  const weights = chunk.weights && checkVector(chunk.weights, rule);
  return { ...checkResponse(y, x.rows, { family, offset: chunk.offset }), labels, weights, x };
}

/** Goes over a user's chunks, and sees to it that they agree with each other and with the passes before. */
export class ChunkReader {
  readonly #source: ChunkSource;
  readonly #signal: AbortSignal | undefined;
  #rows: number | undefined;
  #shape: string | undefined;

  constructor(source: ChunkSource, signal?: AbortSignal) {
    const iterable =
      typeof source === "object" && source && (Symbol.iterator in source || Symbol.asyncIterator in source);
    if (typeof source !== "function" && (!iterable || "next" in source)) {
      throw failure(
        "bad-input",
        "the source must be repeatable: an array of chunks, or a function that returns a new iterator of them",
        TypeError,
      );
    }
    this.#source = source;
    this.#signal = signal;
  }

  /** One pass. Chunks without rows are skipped. */
  async each(visit: (chunk: Chunk) => void): Promise<void> {
    let [index, rows] = [0, 0];
    for await (const given of typeof this.#source === "function" ? this.#source() : this.#source) {
      this.#signal?.throwIfAborted();
      try {
        const chunk = { ...given, x: asMatrix(given?.x) };
        if (chunk.x.rows > 0) {
          this.#checkShape(chunk, chunk.x.columns);
          visit(chunk);
        }
        rows += chunk.x.rows;
      } catch (cause) {
        const { code, message } = noticeOf(cause);
        throw Object.assign(failure(code, text`in chunk ${index} (counting from 0), ${message}`), { cause });
      }
      index++;
    }
    this.#rows ??= rows;
    if (this.#rows === 0) throw failure("bad-input", "the source has no rows", RangeError);
    if (rows !== this.#rows) {
      throw failure(
        "bad-input",
        `the source must be repeatable, but it gave ${this.#rows} rows and then ${rows}`,
        RangeError,
      );
    }
  }

  #checkShape(chunk: Chunk, columns: number): void {
    const extras = (["weights", "offset", "folds"] as const).filter((name) => chunk[name] !== undefined);
    const shape = [`${columns} columns`, ...extras].join(", ");
    this.#shape ??= shape;
    if (shape !== this.#shape)
      throw failure("bad-input", `there are ${shape}, but the first chunk has ${this.#shape}`, RangeError);
  }
}

export function countLabels(counts: Map<Label, number>, target: Target): void {
  const y = target as ArrayLike<Label>;
  // Past this many they are no classes, though they may be shares.
  for (let i = 0; i < y.length && counts.size <= MAX_FEATURES; i++) counts.set(y[i], (counts.get(y[i]) ?? 0) + 1);
}

/** `counts` holds the rows of each label, for a family with classes. */
export function codingOf(family: FamilyInput | undefined, counts: ReadonlyMap<Label, number>): Coding {
  const description = describeFamily(family);
  if (!description.traits.rowwise) {
    const cause = "each row's loss depends on the other rows, so the pieces of a stream cannot be scored alone";
    throw failure("cannot-stream", `a ${description.name} fit cannot be streamed: ${cause}`, RangeError);
  }
  const [unknown] = unknownParameters(family);
  if (unknown) {
    throw failure(
      "cannot-stream",
      `a streamed ${description.name} fit needs its ${unknown}, as in { kind: "${description.name}", ${unknown} }: the default comes from all the rows at once`,
      RangeError,
    );
  }
  if (!hasClasses(family) || holdsShares([...counts.keys()], description)) return { family: resolveFamily(family) };
  if (counts.size > MAX_FEATURES)
    throw failure("bad-input", `y has over ${MAX_FEATURES} classes; is it a measurement?`, RangeError);
  // Two rows of each label are enough to tell classes from measurements.
  const { labels } = codeLabels(
    [...counts].flatMap(([label, count]) => (count > 1 ? [label, label] : [label])),
    description,
  );
  return { family: resolveFamily(family, { classes: labels.length }), labels };
}
