import { checkOptionNames, failure, show } from "@shrinkfit/core";
import { column, type Matrix, range } from "@shrinkfit/linalg/internal";
import { type Behaviour, defineTransform, type State, type Transform } from "./transform.js";
import { assemble, type Vector, vectorOf } from "./vector.js";

/** Which levels of a category get an indicator. */
export interface Levels<Level> {
  /** Each of these has its own. */
  levels: Level[];
  /** These share one, called `other`. */
  pooled: Level[];
  /** These have none: the first of two levels, and rare ones too few to pool. */
  baseline: Level[];
}

/**
 * Levels in fewer than `minRows` rows are pooled, if together they reach it. Two levels then give one indicator, for
 * the later; more give one each, since under a penalty a reference level would change the fit.
 */
export function chooseLevels<Level>(counts: readonly (readonly [Level, number])[], minRows: number): Levels<Level> {
  const common = counts.filter(([, count]) => count >= minRows).map(([level]) => level);
  const rare = counts.filter(([, count]) => count < minRows);
  const rareLevels = rare.map(([level]) => level);
  const pools = common.length > 0 && rare.reduce((sum, [, count]) => sum + count, 0) >= minRows;
  const first = common.length + Number(pools) > 2 ? 0 : 1;
  return {
    levels: common.slice(first),
    pooled: pools ? rareLevels : [],
    baseline: common.slice(0, first).concat(pools ? [] : rareLevels),
  };
}

/** The names of the indicators: the levels in order, then `other`. */
export function levelNames(name: string, { levels, pooled }: Levels<string | number>): string[] {
  return (pooled.length > 0 ? [...levels, "other"] : levels).map((level) => `${name}=${level}`);
}

/** Each known level's position among the indicators; −1 for one that has none. */
export function levelSlots<Level>({ levels, pooled, baseline }: Levels<Level>): Map<Level, number> {
  const slots = new Map(levels.map((level, slot) => [level, slot]));
  for (const level of pooled) slots.set(level, levels.length);
  for (const level of baseline) slots.set(level, -1);
  return slots;
}

/** `count` sparse columns, with a 1 in row i of column `slots[i]`. A negative slot sets none. */
export function indicatorVectors(slots: Int32Array, count: number): Vector[] {
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < slots.length; i++) if (slots[i] >= 0) starts[slots[i] + 1]++;
  for (let slot = 0; slot < count; slot++) starts[slot + 1] += starts[slot];
  const next = starts.slice();
  const rows = new Int32Array(starts[count]);
  for (let i = 0; i < slots.length; i++) if (slots[i] >= 0) rows[next[slots[i]]++] = i;
  const ones = new Float64Array(rows.length).fill(1);
  return Array.from({ length: count }, (_, slot) => ({
    rows: rows.subarray(starts[slot], starts[slot + 1]),
    values: ones.subarray(starts[slot], starts[slot + 1]),
  }));
}

/** The options of `oneHot`. */
export interface OneHotOptions {
  /** The columns that hold codes; by default all. The others pass through. */
  columns?: readonly number[];
  /** Levels in fewer training rows are pooled. */
  minRows?: number;
  /** Gives a sparse matrix. By default the storage is that of the input. */
  sparse?: boolean;
}

/** What a fitted `oneHot` saves. */
export interface OneHotState extends State {
  kind: "oneHot";
  /** `null` for a column that passes through. */
  categories: (Levels<number> | null)[];
  sparse: boolean;
}

function width(category: Levels<number> | null): number {
  return category ? category.levels.length + Math.sign(category.pooled.length) : 1;
}

function* encoded({ categories }: OneHotState, x: Matrix): Generator<Vector> {
  for (const [j, category] of categories.entries()) {
    if (!category) {
      yield vectorOf(x, j);
      continue;
    }
    const slotOf = levelSlots(category);
    const codes = column(x, j);
    const slots = new Int32Array(x.rows);
    for (let i = 0; i < slots.length; i++) slots[i] = slotOf.get(codes[i]) ?? -1;
    yield* indicatorVectors(slots, width(category));
  }
}

export const oneHotEncoding: Behaviour<OneHotState> = {
  apply: (state: OneHotState, x: Matrix): Matrix =>
    assemble(encoded(state, x), {
      kind: state.sparse ? "sparse" : x.kind,
      rows: x.rows,
      columns: state.categories.reduce((sum, category) => sum + width(category), 0),
    }),
  names: ({ categories }: OneHotState, inputNames: readonly string[]): string[] =>
    categories.flatMap((category, j) => (category ? levelNames(inputNames[j], category) : [inputNames[j]])),
};

function countCodes(codes: Float64Array): [number, number][] {
  const counts = new Map<number, number>();
  for (const code of codes) if (Number.isFinite(code)) counts.set(code, (counts.get(code) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => a - b);
}

/** Turns columns of codes into indicators. NaN, and a code unseen in training, set none. */
export function oneHot(options: OneHotOptions = {}): Transform<OneHotState> {
  checkOptionNames("oneHot", options, ["columns", "minRows", "sparse"]);
  const { minRows = 1, sparse = false } = options;
  return defineTransform(oneHotEncoding, (x) => {
    const categories: OneHotState["categories"] = new Array(x.columns).fill(null);
    for (const j of options.columns ?? range(x.columns)) {
      if (categories[j] === undefined)
        throw failure("bad-option", `x has ${x.columns} columns, so no column ${show(j)}`, RangeError);
      categories[j] = chooseLevels(countCodes(column(x, j)), minRows);
    }
    return { kind: "oneHot", inputs: x.columns, categories, sparse };
  });
}
