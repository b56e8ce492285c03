import { failure, note, quote, sentences, text } from "@shrinkfit/core";
import { CellStore } from "../cells/store.js";
import { numbersOf } from "../columns.js";
import { checkColumns, checkSize, LIMITS } from "../limits.js";
import { getColumn } from "../names.js";
import { at } from "../place.js";
import { emptyProfile } from "../profile.js";
import type { Chunk, Column } from "../table.js";
import type { Context } from "./batch.js";
import { lineBlocks } from "./lines.js";

/** Hashed indices leave most features empty, and a column for each would cost far more than the entries do. */
const MOST_EMPTY = 1000;

/** Sparse rows, as they are read. */
class Entries {
  readonly labels: number[] = [];
  readonly rowNumbers: number[] = [];
  readonly rowEnds: number[] = [];
  readonly features = new CellStore();
  readonly values = new CellStore();

  /** The entries by column, for the features from `first` to `last`. Of many empty ones, only the `wanted` stay. */
  columns(first: number, last: number, wanted?: ReadonlySet<number>): Column[] {
    const { length, values: features } = this.features;
    const starts = new Int32Array(last + 2);
    for (let k = 0; k < length; k++) starts[features[k] + 1]++;
    let empty = -first;
    for (let j = 0; j <= last; j++) {
      if (starts[j + 1] === 0) empty++;
      starts[j + 1] += starts[j];
    }
    const next = starts.slice();
    const [rowIndices, values] = [new Int32Array(length), new Float64Array(length)];
    for (let row = 0, k = 0; row < this.labels.length; row++) {
      for (; k < this.rowEnds[row]; k++) {
        rowIndices[next[features[k]]] = row;
        values[next[features[k]]++] = this.values.values[k];
      }
    }
    const reading = { type: "number" } as const;
    const columns: Column[] = [{ type: "number", name: "label", reading, values: Float64Array.from(this.labels) }];
    for (let j = first; j <= last; j++) {
      const [start, end] = [starts[j], starts[j + 1]];
      if (start === end && empty > MOST_EMPTY && wanted && !wanted.has(j)) continue;
      columns.push({
        type: "sparse",
        name: String(j),
        reading,
        rowIndices: rowIndices.subarray(start, end),
        values: values.subarray(start, end),
      });
    }
    return columns;
  }
}

/** Reads `label index:value index:value …` into sparse columns. A `qid` and a `#` comment are passed over. */
export async function* readLibsvm(context: Context, chunkCells: number): AsyncGenerator<Chunk> {
  const { source, options, notices } = context;
  let entries = new Entries();
  let [row, rowsBefore, first, last] = [options.skip ?? 0, 0, 1, 0];
  const fail = (word: string, expected: string): never => {
    throw failure("bad-row", text`${at({ source, row })}: ${quote(word)} is not ${expected}`);
  };

  const addRow = ([label, ...pairs]: string[]): void => {
    if (!Number.isFinite(Number(label))) fail(label, "one number, as a LIBSVM label must be");
    const { features, values } = entries;
    features.reserve(features.length + pairs.length);
    values.reserve(values.length + pairs.length);
    const start = features.length;
    let largest = -1;
    for (const pair of pairs) {
      if (pair.startsWith("qid:")) continue;
      const colon = pair.indexOf(":");
      const [feature, value] = [Number(pair.slice(0, colon)), Number(pair.slice(colon + 1))];
      const whole = colon > 0 && colon < pair.length - 1 && Number.isInteger(feature) && feature >= 0;
      if (!whole || !Number.isFinite(value)) fail(pair, "an index and a finite value, such as 3:0.5");
      if (feature <= largest && features.values.subarray(start, features.length).includes(feature)) {
        fail(pair, "the only value of its feature");
      }
      largest = Math.max(largest, feature);
      first = Math.min(first, feature);
      if (value === 0) continue;
      features.add(feature);
      values.add(value);
    }
    last = Math.max(last, largest);
    entries.labels.push(Number(label));
    entries.rowNumbers.push(row);
    entries.rowEnds.push(features.length);
  };

  // Chunks agree on their columns, unless the reader has said which it needs.
  const named = [...(options.readings?.keys() ?? []), ...(options.verbatim ?? [])];
  const wanted = options.readings || !Number.isFinite(chunkCells) ? new Set(named.map(Number)) : undefined;

  const finish = (): Chunk => {
    const rows = entries.labels.length;
    const table = { rows, columns: entries.columns(first, last, wanted), source };
    const absent = last - first + 2 - table.columns.length;
    if (absent > 0 && !options.readings) {
      notices.push(
        note("empty-features", `Left out ${absent.toLocaleString("en-US")} features that are 0 in every row.`),
      );
    }
    const verbatim = options.verbatim?.map((name) => Array.from(numbersOf(getColumn(table, name), rows), String));
    const rowNumbers = Float64Array.from(entries.rowNumbers);
    entries = new Entries();
    rowsBefore += rows;
    return {
      ...table,
      source: options.name,
      format: "libsvm",
      notices,
      notes: sentences(notices, "note"),
      rowNumbers,
      verbatim,
      profile: { ...emptyProfile(), rows: rowsBefore },
    };
  };

  for await (const block of lineBlocks(context)) {
    for (const line of block.split("\n").slice(0, -1)) {
      row++;
      const content = line.replace(/#.*/, "").trim();
      if (content === "") continue;
      // A chunk costs an object per column, so it holds at least as many cells.
      if (entries.features.length + entries.labels.length >= Math.max(chunkCells, last)) yield finish();
      addRow(content.split(/\s+/));
      checkColumns(last, source);
    }
    const size = { rows: entries.labels.length, cells: entries.features.length };
    if (!Number.isFinite(chunkCells)) checkSize(size, context.share, options.maxCells ?? LIMITS.cells, source);
  }
  if (entries.labels.length === 0) throw failure("no-rows", `${source} has no rows of data`);
  yield finish();
}
