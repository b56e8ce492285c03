import { listNames, quote } from "@shrinkfit/tables";
import { countMissing } from "@shrinkfit/transforms";
import { requireCells } from "../data/rows.js";
import { columnNamed, labelsIn, locate, type Sample, vectorIn } from "../data/sample.js";
import { rowsBeyond, slotsOfLevels, unseenSlot } from "../features/encode.js";
import type { LearnedCategory, LearnedNumber, Model } from "../types/model.js";
import type { PredictOptions } from "../types/options.js";
import { counted } from "../words.js";

const EXAMPLES = 3;

/** Counts what new rows hold that the training rows did not, and refuses what the options forbid. */
export class Surprises {
  readonly #model: Model;
  readonly #options: PredictOptions;
  readonly #unseen = new Map<string, { rows: number; examples: Set<string> }>();
  readonly #filled = new Map<string, number>();
  #beyond = 0;

  constructor(model: Model, options: PredictOptions) {
    this.#model = model;
    this.#options = options;
  }

  #countFilled(name: string, cells: number): void {
    if (cells > 0) this.#filled.set(name, (this.#filled.get(name) ?? 0) + cells);
  }

  #lookAtCategory(sample: Sample, column: LearnedCategory): void {
    const { name } = column;
    const { levels, codes } = labelsIn(sample, name);
    const slots = slotsOfLevels(column, levels);
    const unseen = unseenSlot(column);
    const found = this.#unseen.get(name) ?? { rows: 0, examples: new Set() };
    let missing = 0;
    for (let row = 0; row < codes.length; row++) {
      const code = codes[row];
      if (slots[code + 1] !== unseen) continue;
      if (code < 0) missing++;
      else if (this.#options.unseen === "error") {
        throw new Error(
          `${locate(sample, row)}, column ${quote(name)} is ${quote(levels[code])}, a level that the model has not seen`,
        );
      } else {
        found.rows++;
        if (found.examples.size < EXAMPLES) found.examples.add(levels[code]);
      }
    }
    if (found.rows > 0) this.#unseen.set(name, found);
    this.#countFilled(name, missing);
  }

  #lookAtNumbers(sample: Sample, { name, type, indicator }: LearnedNumber): void {
    const missing = countMissing(vectorIn(sample, name));
    if (missing < sample.rows && (columnNamed(sample.table, name).type === "date") !== (type === "date")) {
      throw new Error(`column ${quote(name)} held ${type}s when the model was fitted, but does not here`);
    }
    if (!indicator) this.#countFilled(name, missing);
  }

  lookAt(sample: Sample): void {
    const { columns, offset, missing } = this.#model;
    if (offset !== undefined) requireCells(sample, offset, "but every row needs its offset");
    for (const column of columns) {
      if (missing === "error") requireCells(sample, column.name, "and the model was fitted with `missing: error`");
      if (column.type === "category") this.#lookAtCategory(sample, column);
      else this.#lookAtNumbers(sample, column);
    }
    this.#beyond += rowsBeyond(sample, columns).length;
  }

  notes(): string[] {
    const notes = [...this.#unseen].map(
      ([name, { rows, examples }]) =>
        `${quote(name)} has unseen levels in ${counted(rows, "row")}, such as ${listNames([...examples])}. ` +
        "They count as the training average of the levels.",
    );
    if (this.#filled.size > 0) {
      const cells = [...this.#filled.values()].reduce((sum, count) => sum + count);
      notes.push(
        `The training average fills ${counted(cells, "missing cell")} in ${listNames([...this.#filled.keys()])}.`,
      );
    }
    if (this.#beyond > 0) {
      const effect =
        (this.#options.extrapolate ?? this.#model.extrapolate)
          ? "The polynomial continues there"
          : "Terms of degree 2 and up keep their value at the edge";
      notes.push(`There is a value beyond the training range in ${counted(this.#beyond, "row")}. ${effect}.`);
    }
    return notes;
  }
}
