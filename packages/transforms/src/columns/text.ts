import { counted } from "@shrinkfit/core";
import { weighWords, wordsOf } from "@shrinkfit/predict/internal";
import { vectorsByRow } from "../vector.js";
import { type ColumnKind, type ColumnState, type Expression, type FeatureInfo, leftOut } from "./kind.js";
import { addTotals } from "./statistics.js";

export interface TextState extends ColumnState {
  kind: "text";
  type: "text";
  /** Words, and pairs of words with a space between. */
  words: string[];
  /** 1 + ln((1 + texts) / (1 + the texts that hold the word)), as in scikit-learn. */
  idf: number[];
  /** Whether a missing cell has an indicator. */
  indicator: boolean;
}

export interface TextSettings {
  /** A word in fewer rows is left out, since it may be somebody's name or number. Default 5. */
  leastRows?: number;
  /** The most words and pairs that are kept, the commonest first. Default 20,000. */
  mostWords?: number;
}

/** The rows that hold each word. */
type WordCounts = Map<string, number>;

const LEAST_ROWS = 5;
const MOST_WORDS = 20_000;
/** The most words that are counted at once. */
const MOST_COUNTED = 500_000;

/** Forgets the rarest words once there are too many. A count may then fall short, but is never too high. */
function bounded(counts: WordCounts): WordCounts {
  if (counts.size <= MOST_COUNTED) return counts;
  for (let floor = 1; counts.size > MOST_COUNTED / 2; floor++) {
    for (const [word, rows] of counts) if (rows <= floor) counts.delete(word);
  }
  return counts;
}

/** Splitting is slow and every fold asks again, so a table's texts keep their words' positions. */
const lookups = new WeakMap<readonly string[], { words: readonly string[]; positionsOf(code: number): Int32Array }>();

function lookupFor(texts: readonly string[], words: readonly string[]): (code: number) => Int32Array {
  const known = lookups.get(texts);
  if (known?.words === words) return known.positionsOf;
  const places = new Map(words.map((word, at) => [word, at]));
  const found = new Array<Int32Array | undefined>(texts.length);
  const positionsOf = (code: number): Int32Array => {
    found[code] ??= Int32Array.from(wordsOf(texts[code]).map((word) => places.get(word) ?? -1));
    return found[code];
  };
  lookups.set(texts, { words, positionsOf });
  return positionsOf;
}

/** The TF-IDF weight of each common word and pair of words, in any script. */
export const TEXT: ColumnKind<
  TextState,
  WordCounts,
  TextSettings,
  { text?: readonly string[]; minLevelRows?: number }
> = {
  name: "text",
  ignoresLevels: true,
  requests: ({ text = [], minLevelRows = 0 }) =>
    text.map((column) => ({
      option: "text",
      columns: [column],
      settings: { leastRows: Math.max(minLevelRows, LEAST_ROWS) },
    })),

  sums: {
    of(rows, [column]) {
      const { levels, codes } = rows.labels(column);
      const copies = new Int32Array(levels.length);
      for (const code of codes) if (code >= 0) copies[code]++;
      const counts: WordCounts = new Map();
      copies.forEach((count, code) => {
        if (count === 0) return;
        for (const word of new Set(wordsOf(levels[code]))) counts.set(word, (counts.get(word) ?? 0) + count);
        bounded(counts);
      });
      return counts;
    },
    merge: (sums, more) => bounded(addTotals(more, sums)),
  },

  learn({
    rows,
    statistics: [{ name, missing }],
    sums,
    settings: { leastRows = LEAST_ROWS, mostWords = MOST_WORDS, room },
  }) {
    const common = [...sums]
      .filter(([, count]) => count >= leastRows)
      .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
    const kept = common.slice(0, Math.max(1, Math.min(mostWords, (room ?? Infinity) - 1)));
    if (kept.length === 0) return leftOut(`text with no word in ${counted(leastRows, "row")}`);
    const features = kept.map(([word, count]): FeatureInfo => ({ name: `${name}=${word}`, density: count / rows }));
    if (missing > 0) features.push({ name: `${name}=(missing)`, density: missing / rows });
    const idf = kept.map(([, count]) => 1 + Math.log((1 + rows - missing) / (1 + count)));
    const details = [
      counted(kept.length, "word or pair of words", "words and pairs of words"),
      kept.length < common.length && `the commonest of ${counted(common.length, "candidate")}`,
      missing > 0 && `an indicator for ${counted(missing, "missing cell")}`,
    ];
    return {
      state: { kind: "text", name, type: "text", words: kept.map(([word]) => word), idf, indicator: missing > 0 },
      features,
      detail: details.filter(Boolean).join("; "),
    };
  },

  encode({ name, words, idf, indicator }, rows) {
    const { levels, codes } = rows.labels(name);
    const positionsOf = lookupFor(levels, words);
    return vectorsByRow(rows.count, words.length + Number(indicator), (row, put) => {
      if (codes[row] >= 0) for (const [at, weight] of weighWords(positionsOf(codes[row]), idf)) put(at, weight);
      else if (indicator) put(words.length, 1);
    });
  },

  express({ name: column, words, idf, indicator }) {
    const features = words.map((word): Expression => ({ factors: [{ kind: "word", column, word }] }));
    if (indicator) features.push({ factors: [{ kind: "missing", column }] });
    return { columns: [{ name: column, type: "text", indicator, words, idf }], features };
  },
};
