import { cellText } from "@shrinkfit/cells";
import { type Classifier, classifier } from "./cells/classify.js";
import { convert } from "./cells/convert.js";
import { CellStore, Shape } from "./cells/store.js";
import { type Cells, tally } from "./cells/tally.js";
import { holdsTotals } from "./cells/totals.js";
import type { Batch } from "./formats/batch.js";
import { nameIndex, noSuchColumn } from "./names.js";
import type { ReadOptions } from "./options.js";
import { mergeProfiles, type Profile, settleProfile } from "./profile.js";
import { type Column, locateRow, type Table } from "./table.js";

export interface Finish {
  notes: readonly string[];
  /** The profile of the file's earlier rows. */
  before: Profile;
  /** Whether the last row may hold totals. */
  totals: boolean;
}

export const emptyProfile = (semicolons = false): Profile => ({ rows: 0, semicolons, columns: [] });

/** Gathers batches of cells, and then gives each column the type that all its cells point to. */
export class TableBuilder {
  rows = 0;
  #names: readonly string[] = [];
  readonly #stores: CellStore[] = [];
  readonly #rowNumbers = new CellStore();
  readonly #verbatim: string[][];
  readonly #options: ReadOptions;
  readonly #classify: Classifier;
  readonly #isNeeded: (name: string) => boolean;

  constructor(options: ReadOptions, isNeeded: (name: string) => boolean = () => true) {
    this.#isNeeded = isNeeded;
    this.#options = options;
    this.#classify = classifier(options.na);
    this.#verbatim = options.verbatim?.map(() => []) ?? [];
  }

  get cells(): number {
    return this.rows * this.#stores.length;
  }

  /** `expected` is a guess at the final count of rows, which saves growing the arrays. */
  add(batch: Batch, expected = 0): void {
    const rows = this.rows + batch.rowNumbers.length;
    this.#names = batch.names;
    for (let j = 0; j < batch.names.length; j++) {
      this.#stores[j] ??= new CellStore();
      const store = this.#stores[j];
      store.reserve(rows, expected);
      store.pad(this.rows);
      if (!this.#isNeeded(batch.names[j])) store.pad(rows);
      else if ("columns" in batch) store.addAll(batch.columns[j]);
      else for (const row of batch.rows) store.add(row[j]);
    }
    this.#rowNumbers.reserve(rows, expected);
    this.#rowNumbers.addAll(batch.rowNumbers);
    this.#keepVerbatim(batch);
    this.rows = rows;
  }

  finish({ notes, before, totals }: Finish): { table: Table; profile: Profile } {
    const { name: source, na } = this.#options;
    const place = { source, rowNumbers: this.#rowNumbers.values };
    const locate = (row: number): string => locateRow(place, row);
    const cells = this.#stores.map((store, j) => this.#interpret(this.#names[j], store));
    const profileOf = (start: number, end: number): Profile => ({
      ...emptyProfile(),
      rows: end - start,
      columns: cells.map((column) => tally(column, start, end, locate)),
    });

    let rows = totals ? this.rows - 1 : this.rows;
    let profile = mergeProfiles(before, profileOf(0, rows));
    const allNotes = [...notes];
    if (totals) {
      const last = profileOf(rows, rows + 1);
      if (holdsTotals(profile.columns, last.columns)) {
        allNotes.push(`Row ${place.rowNumbers[rows]} holds the column sums and is left out; \`keepTotals\` keeps it.`);
      } else {
        profile = mergeProfiles(profile, last);
        rows++;
      }
    }

    const settled = settleProfile(profile, this.#options);
    const columns = cells.map((column): Column => {
      const reading = settled.readings.get(column.name);
      if (reading) return convert(column, rows, reading);
      return { type: "unreadable", name: column.name, problem: settled.problems.get(column.name) as string };
    });
    const table: Table = {
      rows,
      columns,
      notes: [...allNotes, ...settled.notes],
      source,
      na,
      rowNumbers: place.rowNumbers.subarray(0, rows),
      verbatim: this.#options.verbatim && this.#verbatim.map((texts) => texts.slice(0, rows)),
    };
    return { table, profile };
  }

  #interpret(name: string, store: CellStore): Cells {
    // A code such as -999 was stored as a number.
    for (const code of this.#options.na ?? []) {
      const value = code.trim() === "" ? Number.NaN : Number(code);
      for (let i = store.values.indexOf(value); i >= 0; i = store.values.indexOf(value, i + 1)) {
        if (store.shapes[i] > Shape.number) continue;
        store.shapes[i] = Shape.missing;
        store.values[i] = Number.NaN;
      }
    }
    return { name, store, meanings: store.texts.map((text) => this.#classify(text)) };
  }

  #keepVerbatim(batch: Batch): void {
    for (const [k, name] of (this.#options.verbatim ?? []).entries()) {
      const j = nameIndex(batch.names)(name);
      if (j < 0) throw noSuchColumn(name, batch.names, this.#options.name);
      for (let i = 0; i < batch.rowNumbers.length; i++) {
        this.#verbatim[k].push(cellText("columns" in batch ? batch.columns[j][i] : batch.rows[i][j]));
      }
    }
  }
}
