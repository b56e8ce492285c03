import { labelKey } from "@shrinkfit/cells";
import type { CategoryColumn, TextColumn } from "../file/columns.js";
import { weighWords, wordsOf } from "../primitives/words.js";
import type { Encoded, LabelInput, Listener, Surprise } from "./input.js";
import type { Feature, Sum } from "./sum.js";

/** The features that a cell sets, with their values. */
type Settings = [feature: Feature, value: number][];

/** What a label sets, and whether it is a surprise. */
type Lookup = (label: string) => [Settings, Surprise?];

const ones = (encoded: Encoded[], kind: string): Settings =>
  encoded.filter(({ factor }) => factor.kind === kind).map(({ features }) => [features[0], 1]);

/** What a label counts as when the model knows nothing of it: the average of the levels. */
export function shares(encoded: Encoded[]): Settings {
  return encoded.map(({ factor, features }) => [features[0], ("share" in factor && factor.share) || 0]);
}

function categoryLookup({ levels, pools, indicator }: CategoryColumn, encoded: Encoded[]): Lookup {
  const known = new Map(levels.map((level): [string, Settings] => [labelKey(level), []]));
  for (const { factor, features } of encoded) {
    if (factor.kind === "level") for (const label of factor.labels) known.get(labelKey(label))?.push([features[0], 1]);
  }
  const average = shares(encoded);
  const missing = indicator ? ones(encoded, "missing") : average;
  const unknown = pools ? ones(encoded, "other") : average;
  return (label) => {
    if (label === "") return [missing, "missing"];
    const settings = known.get(labelKey(label));
    return settings ? [settings] : [unknown, "unseen"];
  };
}

function textLookup({ words, idf }: TextColumn, encoded: Encoded[]): Lookup {
  const positions = new Map(words.map((word, at) => [word, at]));
  const used = new Map(encoded.map(({ factor, features }) => ["word" in factor && factor.word, features[0]]));
  const missing = ones(encoded, "missing");
  return (text) => {
    if (text === "") return [missing, "missing"];
    const found = wordsOf(text).map((word) => positions.get(word) ?? -1);
    const settings: Settings = [];
    for (const [at, weight] of weighWords(found, idf)) {
      const feature = used.get(words[at]);
      if (feature) settings.push([feature, weight]);
    }
    return [settings];
  };
}

export function labelInput(
  column: CategoryColumn | TextColumn,
  encoded: Encoded[],
  sum: Sum,
  listen: Listener,
): LabelInput {
  const lookUp = column.type === "text" ? textLookup(column, encoded) : categoryLookup(column, encoded);
  return {
    name: column.name,
    type: "label",
    optional: column.gaps ?? column.indicator,
    prepare(label: string): () => void {
      const [settings, surprise] = lookUp(label);
      return () => {
        if (surprise) listen(surprise, label);
        for (let k = 0; k < settings.length; k++) sum.set(settings[k][0], settings[k][1]);
      };
    },
  };
}
