const SHORT_ANSWERS = new Set(["y", "n", "no", "ja", "si", "sí"]);

/**
 * Labels with the same key are one level. Outer spaces, case and the ".0" that some programs add to whole numbers make
 * no difference, but codes of one or two letters keep their case (`Aa` and `aa` are genotypes), except yes/no words.
 */
export function labelKey(label: string): string {
  const text = label
    .trim()
    .normalize("NFKC")
    .replace(/^(-?\d+)\.0+$/, "$1");
  const lower = text.toLowerCase();
  return text.length <= 2 && !SHORT_ANSWERS.has(lower) ? text : lower;
}

/** Orders by code point. `<` orders by UTF-16 unit, which puts emoji before some letters. */
export function compareLabels(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

export interface Levels {
  /** Each level under its commonest spelling, in code-point order. */
  levels: string[];
  counts: number[];
  /** The level of each spelling. */
  codeOf: Map<string, number>;
}

/** Merges counted spellings into levels. The result does not depend on their order. */
export function mergeSpellings(spellings: Iterable<readonly [string, number]>): Levels {
  const groups = new Map<string, { best: string; most: number; count: number; members: string[] }>();
  for (const [spelling, count] of spellings) {
    const key = labelKey(spelling);
    const group = groups.get(key) ?? { best: spelling, most: 0, count: 0, members: [] };
    groups.set(key, group);
    if (count > group.most || (count === group.most && compareLabels(spelling, group.best) < 0)) {
      group.best = spelling;
      group.most = count;
    }
    group.count += count;
    group.members.push(spelling);
  }
  const sorted = [...groups.values()].sort((a, b) => compareLabels(a.best, b.best));
  const codeOf = new Map<string, number>();
  for (const [code, group] of sorted.entries()) for (const member of group.members) codeOf.set(member, code);
  return { levels: sorted.map((group) => group.best), counts: sorted.map((group) => group.count), codeOf };
}
