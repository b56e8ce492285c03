import { failure } from "@shrinkfit/core";
import { range } from "@shrinkfit/linalg/internal";
import type { Family } from "@shrinkfit/solvers";
import { listParts, type PartedRows, type Response, resolveFamily } from "@shrinkfit/solvers/internal";
import type { Chunk } from "@shrinkfit/tables";
import { labelKey } from "@shrinkfit/tables/internal";
import { type Deal, dealChunks } from "@shrinkfit/validation/stream";
import { hashRows } from "../data/copies.js";
import { type Observations, observe, someOf } from "../data/observations.js";
import { dealtClasses } from "../data/positive.js";
import { labelsIn } from "../data/sample.js";
import { type Learned, modelMatrix, solverOptions } from "../fitting/prepare.js";
import type { Recipe } from "../fitting/recipe.js";
import { comparedColumns } from "../fitting/splits.js";
import type { Shard } from "./shard.js";
import { type Selection, selectRows } from "./survey.js";

// A chunk of a few columns may have many terms, so it is encoded in slices of about this many numbers.
const SLICE_NUMBERS = 2 ** 20;
const LEAST_SLICE_ROWS = 2048;

/** How the rows of all shards are numbered, and shared out among folds. */
export interface Division {
  rows: number;
  seed: number;
  /** For each shard's place: the rows before it, in all and in each class of the deal, and its own. */
  starts: Map<string, { position: number; ofClasses: number[]; rows: number }>;
  folds: number;
  deal?: Deal;
  /** The fold of each label of the fold column. */
  byLabel?: Map<string, number>;
  /**
   * Where rows have copies: the fold of each row, if all were kept. Otherwise a row's hash gives its fold, unless it is
   * `common` by chance; those of the kept rows are `dealt`, so that no fold is empty when there are few.
   */
  copies?: { foldOf: Int32Array } | { common: Set<number>; dealt: Map<number, number> };
}

/** All that a worker needs to turn a shard into rows of a model matrix. */
export interface Encoding {
  selection: Selection;
  division: Division;
  recipe: Recipe;
}

export interface Slice extends Observations {
  /** That of its first row, among the rows of all shards. */
  position: number;
  /** Negative for a row that is never held out. */
  foldOfRow: Int32Array;
  /** The rows of each fold, and last of none. */
  parts: Int32Array[];
}

export function familyOf(recipe: Recipe): Family {
  return resolveFamily(solverOptions(recipe).family, {
    classes: (recipe.plan.target.labels ?? recipe.plan.target.several)?.length,
  });
}

/** A shard's usable rows with their folds. It fails if they are not those that the first pass counted. */
export async function* slicesOf(
  { selection, division, recipe }: Encoding,
  shard: Shard,
  chunks: AsyncIterable<Chunk>,
): AsyncGenerator<Slice> {
  const { roles, target } = recipe.plan;
  const { deal, byLabel, copies, folds } = division;
  const start = division.starts.get(String(shard.place)) ?? { position: 0, ofClasses: [], rows: 0 };
  const changed = (): Error => failure("file-changed", `${shard.name} changed while it was being read`);
  const dealNext = deal && dealChunks(deal, start.ofClasses);
  const dealt = dealNext && ((y: Float64Array): Int32Array => dealNext(dealtClasses(target, y)));
  const foldsOf = ({ sample, y }: Observations, position: number): Int32Array => {
    if (copies && "foldOf" in copies) return copies.foldOf.subarray(position, position + sample.rows);
    if (copies && dealt) {
      const hashes = hashRows(sample, Object.values(comparedColumns(recipe.plan)).flat());
      return dealt(y.subarray(0, sample.rows)).map((fold, row) =>
        fold < 0 || copies.common.has(hashes[row])
          ? fold
          : (copies.dealt.get(hashes[row]) ?? (hashes[row] >>> 0) % folds),
      );
    }
    if (dealt) return dealt(y.subarray(0, sample.rows));
    if (!byLabel || roles.fold === undefined) return new Int32Array(sample.rows).fill(-1);
    const { levels, codes } = labelsIn(sample, roles.fold);
    const ofLevels = levels.map((level) => byLabel.get(labelKey(level)) ?? -1);
    return codes.map((code) => ofLevels[code]);
  };
  const height = Math.max(LEAST_SLICE_ROWS, Math.floor(SLICE_NUMBERS / recipe.layout.terms.length));
  let seen = 0;
  for await (const chunk of chunks) {
    const all = observe(selectRows(chunk, selection).sample, target, roles);
    const { rows } = all.sample;
    if (seen + rows > start.rows) throw changed();
    for (let first = 0; first < rows; first += height) {
      const data = someOf(
        all,
        range(Math.min(height, rows - first)).map((row) => first + row),
      );
      const position = start.position + seen + first;
      const foldOfRow = foldsOf(data, position);
      yield { ...data, position, foldOfRow, parts: listParts(foldOfRow, folds + 1) };
    }
    seen += rows;
  }
  if (seen !== start.rows) throw changed();
}

export function responseIn(recipe: Recipe, { y, weights, offset }: Observations): Response {
  const family = familyOf(recipe);
  const perClass =
    offset && family.classes > 1
      ? Float64Array.from({ length: y.length * family.classes }, (_, at) => offset[at % y.length])
      : offset;
  return { family, y, labels: recipe.plan.target.labels, weights, offset: perClass };
}

let room = new Float64Array(0);

/** A slice as the solver takes it. Its matrix is written over by the next one, since fresh memory is slow to map. */
export function encode(recipe: Recipe, learned: Learned, slice: Slice): PartedRows {
  const numbers = recipe.storage === "dense" ? slice.sample.rows * learned.kept.length : 0;
  if (room.length < numbers) room = new Float64Array(numbers);
  return { ...responseIn(recipe, slice), x: modelMatrix(recipe, learned, slice.sample, room), parts: slice.parts };
}
