import { labelKey } from "@shrinkfit/cells";

/** Orders by code point. `<` orders by UTF-16 unit, which puts emoji before some letters. */
export function compareLabels(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

export interface Levels {
  /** Each level under its commonest spelling, in code-point order. */
  levels: string[];
  counts: number[];
  /** The level of each spelling. */
  codeOf: Map<string, number>;
}

function commonestOf(members: readonly number[], spellings: readonly string[], counts: readonly number[]): string {
  const totals = new Map<string, number>();
  for (const k of members) totals.set(spellings[k], (totals.get(spellings[k]) ?? 0) + counts[k]);
  return [...totals].sort(([a, m], [b, n]) => n - m || compareLabels(a, b))[0][0];
}

/** The levels of counted spellings, which may repeat, and each one's level. It is lean, since ids come by the million. */
export function findLevels(
  spellings: readonly string[],
  counts: readonly number[],
): { levels: string[]; levelOf: Int32Array } {
  const groupOfKey = new Map<string, number>();
  const firsts: number[] = [];
  const larger = new Map<number, number[]>();
  const groupOf = new Int32Array(spellings.length);
  for (let k = 0; k < spellings.length; k++) {
    const key = labelKey(spellings[k]);
    let group = groupOfKey.get(key);
    if (group === undefined) {
      group = firsts.push(k) - 1;
      groupOfKey.set(key, group);
    } else {
      const members = larger.get(group) ?? [firsts[group]];
      members.push(k);
      larger.set(group, members);
    }
    groupOf[k] = group;
  }
  const names = firsts.map((k) => spellings[k]);
  for (const [group, members] of larger) names[group] = commonestOf(members, spellings, counts);
  const isPlain = !names.some((name) => /[\ud800-\udfff]/.test(name));
  const compare = isPlain ? (a: string, b: string): number => (a < b ? -1 : 1) : compareLabels;
  const order = [...names.keys()].sort((a, b) => compare(names[a], names[b]));
  const places = new Int32Array(order.length);
  for (let place = 0; place < order.length; place++) places[order[place]] = place;
  return { levels: order.map((group) => names[group]), levelOf: groupOf.map((group) => places[group]) };
}

/** Merges counted spellings into levels. The result does not depend on their order. */
export function mergeSpellings(counted: Iterable<readonly [string, number]>): Levels {
  const entries = [...counted];
  const spellings = entries.map(([spelling]) => spelling);
  const { levels, levelOf } = findLevels(
    spellings,
    entries.map(([, count]) => count),
  );
  const counts = levels.map(() => 0);
  for (const [k, [, count]] of entries.entries()) counts[levelOf[k]] += count;
  return { levels, counts, codeOf: new Map(spellings.map((spelling, k) => [spelling, levelOf[k]])) };
}
