import { hashRows } from "../data/copies.js";
import { comparedColumns, copiesIn, copiesNote, type Folds, makeFolds } from "../fitting/splits.js";
import { type KeptRow, observeKept } from "./reservoir.js";
import type { Division, Encoding } from "./rows.js";

export type Folding = Pick<Folds, "description" | "notices">;

/** Other folds, which keep the copies of a row together, if the kept rows show that there are some. */
export function aroundCopies(
  encoding: Encoding,
  kept: readonly KeptRow[],
): { division: Division; folding: Folding } | undefined {
  const { division } = encoding;
  const { plan, options } = encoding.recipe;
  if (!division.deal) return undefined;
  const sample = observeKept(encoding, kept);
  const copies = copiesIn(plan, sample, options, kept.length / division.rows);
  if (!copies) return undefined;
  if (kept.length < division.rows) {
    const folding = { description: `${division.folds}-fold cross-validation`, notices: [copiesNote("Some rows")] };
    const hashes = new Set(hashRows(sample.sample, Object.values(comparedColumns(plan)).flat()));
    const dealt = new Map(Array.from(hashes, (hash, at) => [hash, at % division.folds]));
    if (dealt.size < division.folds) return undefined;
    return { division: { ...division, copies: { common: copies.common, dealt } }, folding };
  }
  const { splits, foldOf, ...folding } = makeFolds(plan, sample, options);
  return { division: { ...division, folds: splits.length, copies: { foldOf } }, folding };
}
