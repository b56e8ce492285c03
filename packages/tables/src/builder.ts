import { cellText, missingNumbers } from "@shrinkfit/cells";
import { Arena } from "./cells/arena.js";
import { type Classifier, classifier } from "./cells/classify.js";
import { Shape } from "./cells/shape.js";
import { CellStore } from "./cells/store.js";
import type { Cells } from "./cells/tally.js";
import type { Batch, Context } from "./formats/batch.js";
import { nameIndex, noSuchColumn } from "./names.js";
import type { ReadOptions } from "./options.js";

/** Rows whose columns have no types yet. It is plain data, so a worker can post it. */
export interface Gathered {
  rows: number;
  columns: Cells[];
  rowNumbers: Float64Array;
  verbatim: string[][];
}

type Growing = Cells & { store: CellStore };

/** Gathers batches of cells into columns. */
export class TableBuilder implements Gathered {
  rows = 0;
  readonly columns: Growing[] = [];
  readonly verbatim: string[][];
  readonly #rowNumbers = new CellStore();
  readonly #arena = new Arena();
  readonly #options: ReadOptions;
  readonly #classify: Classifier;
  readonly #missingNumbers: number[];
  /** The columns of `constants`, once the first batch has shown which the file lacks, and where the file's own are. */
  #constants: [column: Growing, cell: unknown][] | undefined;
  readonly #ofBatch: Growing[] = [];

  constructor(options: ReadOptions) {
    this.#options = options;
    this.#classify = classifier(options.na);
    this.#missingNumbers = missingNumbers(options.na);
    this.verbatim = options.verbatim?.map(() => []) ?? [];
  }

  get cells(): number {
    return this.rows * this.columns.length;
  }

  get rowNumbers(): Float64Array {
    return this.#rowNumbers.values;
  }

  /** `expected` is a guess at the final count of rows, which saves growing the arrays. */
  add(batch: Batch, expected = 0, isNeeded: Context["isNeeded"] = () => true): void {
    const count = batch.rowNumbers.length;
    const { names, declared } = batch;
    for (let j = 0; j < names.length; j++) {
      this.#ofBatch[j] ??= this.#newColumn(names[j], declared?.[j] ?? false);
      const column = this.#ofBatch[j];
      const { store } = column;
      if (!isNeeded(names[j], j)) continue;
      this.#makeRoom(store, count, expected);
      if ("stored" in batch) store.addStored(batch.stored, j, count, names.length);
      else if ("rows" in batch) for (const row of batch.rows) store.add(row[j]);
      else if (!column.declared) store.addAll(batch.columns[j] as ArrayLike<unknown>);
      else for (let i = 0; i < count; i++) store.addText(cellText(batch.columns[j]?.[i]));
      this.#interpret(column);
    }
    this.#constants ??= (this.#options.constants ?? [])
      .filter(([name]) => nameIndex(names)(name) < 0)
      .map(([name, cell]) => [this.#newColumn(name, false), cell]);
    for (const [column, cell] of this.#constants) {
      this.#makeRoom(column.store, count, expected);
      for (let i = 0; i < count; i++) column.store.add(cell);
      this.#interpret(column);
    }
    this.#keepVerbatim(batch);
    this.#addRowNumbers(batch.rowNumbers, expected);
  }

  /** Adds the rows of another table, from `start` on, and finds anew what they mean. */
  append(other: Gathered, start = 0, expected = 0): void {
    const count = other.rows - start;
    for (const [j, { name, declared, store }] of other.columns.entries()) {
      const column = this.columns[j] ?? this.#newColumn(name, declared);
      this.#makeRoom(column.store, count, expected);
      column.store.addStored(store, start, count);
      this.#interpret(column);
    }
    for (const [k, texts] of other.verbatim.entries()) this.verbatim[k] = this.verbatim[k].concat(texts.slice(start));
    this.#addRowNumbers(other.rowNumbers.subarray(start, other.rows), expected);
  }

  /** Adds the next rows of the same file, which were read with the same options. */
  join(part: Gathered): void {
    for (const [j, { store, meanings }] of part.columns.entries()) {
      const column = this.columns[j];
      this.#makeRoom(column.store, part.rows, 0);
      const positions = column.store.addWhole(store, part.rows);
      for (let k = 0; k < positions.length; k++) column.meanings[positions[k]] = meanings[k];
    }
    this.#addRowNumbers(part.rowNumbers.subarray(0, part.rows), 0);
  }

  /** Takes over the columns that were read elsewhere, for the same rows. */
  adopt({ columns }: Gathered): void {
    for (const [j, { store, meanings }] of columns.entries()) {
      if (store.values.length === 0) continue;
      Object.assign(this.columns[j].store, store);
      this.columns[j].meanings = meanings;
    }
  }

  /** Ends a chunk before row `end`. It returns a builder for the next, which starts with the rows from there on. */
  cut(end: number, expected: number): TableBuilder {
    const next = new TableBuilder(this.#options);
    next.append(this.complete(), end, expected);
    const twin = new Map(this.columns.map((column, j) => [column, next.columns[j]]));
    for (const column of this.#ofBatch) next.#ofBatch.push(twin.get(column) as Growing);
    next.#constants = this.#constants?.map(([column, cell]) => [twin.get(column) as Growing, cell]);
    this.rows = end;
    return next;
  }

  /** Fills the columns that were not read with missing cells. */
  complete(): this {
    for (const { store } of this.columns) this.#makeRoom(store, 0, 0);
    return this;
  }

  #newColumn(name: string, declared: boolean): Growing {
    const column = { name, declared, store: new CellStore(this.#arena), meanings: [this.#meaningOfNa()] };
    this.columns.push(column);
    return column;
  }

  #meaningOfNa(): Cells["meanings"][number] {
    return this.columns[0]?.meanings[0] ?? this.#classify("NA");
  }

  #makeRoom(store: CellStore, count: number, expected: number): void {
    store.reserve(this.rows + count, expected);
    store.pad(this.rows);
  }

  #addRowNumbers(rowNumbers: ArrayLike<number>, expected: number): void {
    this.#makeRoom(this.#rowNumbers, rowNumbers.length, expected);
    this.#rowNumbers.addAll(rowNumbers);
    this.rows += rowNumbers.length;
  }

  /** Finds what a column's new cells mean. */
  #interpret({ store, meanings }: Growing): void {
    const { values, shapes, texts } = store;
    while (meanings.length < texts.length) meanings.push(this.#classify(texts[meanings.length]));
    for (const code of this.#missingNumbers) {
      for (let i = this.rows; i < store.length; i++) {
        if (values[i] !== code || shapes[i] >= Shape.date) continue;
        shapes[i] = Shape.number;
        values[i] = Number.NaN;
      }
    }
  }

  #keepVerbatim(batch: Batch): void {
    for (const [k, name] of (this.#options.verbatim ?? []).entries()) {
      const j = nameIndex(batch.names)(name);
      const constant = this.#constants?.find(([column]) => column.name === name);
      if (j < 0 && !constant) throw noSuchColumn(name, batch.names, this.#options.name);
      for (let i = 0; i < batch.rowNumbers.length; i++) {
        const cell = "columns" in batch ? batch.columns[j]?.[i] : "rows" in batch ? batch.rows[i][j] : undefined;
        this.verbatim[k].push(cellText(constant ? constant[1] : cell));
      }
    }
  }
}
