let segmenter: Intl.Segmenter | undefined;

/** A text's words in lower case, and each pair of neighbours with a space between. Repeats are kept. */
export function wordsOf(text: string): string[] {
  // A fixed locale, so that every machine finds the same words. Scripts without spaces are still split by dictionary.
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  const words: string[] = [];
  let last = "";
  for (const { segment, isWordLike } of segmenter.segment(text.normalize("NFKC").toLowerCase())) {
    if (!isWordLike) continue;
    words.push(segment);
    if (last) words.push(`${last} ${segment}`);
    last = segment;
  }
  return words;
}

/**
 * The TF-IDF weight of each word that a text holds, by its position in the vocabulary: (1 + ln count) × idf, scaled so
 * that the squares add up to 1. `positions` has an entry for each occurrence; one below 0 is an unknown word.
 */
export function weighWords(positions: Iterable<number>, idf: ArrayLike<number>): Map<number, number> {
  const weights = new Map<number, number>();
  for (const at of positions) if (at >= 0) weights.set(at, (weights.get(at) ?? 0) + 1);
  let squares = 0;
  for (const [at, count] of weights) {
    const weight = (1 + Math.log(count)) * idf[at];
    weights.set(at, weight);
    squares += weight * weight;
  }
  for (const [at, weight] of weights) weights.set(at, weight / Math.sqrt(squares || 1));
  return weights;
}
