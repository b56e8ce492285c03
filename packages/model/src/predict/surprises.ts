import { list, type Notice, note, quote, text, warning } from "@shrinkfit/core";
import type { ModelColumn } from "@shrinkfit/predict";
import type { Surprise } from "@shrinkfit/predict/internal";
import { counted, rounded } from "../words.js";

const EXAMPLES = 3;
const ROWS_NAMED = 10;

interface Tally {
  count: number;
  /** The first few rows and labels. */
  rows: number[];
  labels: Set<string>;
}

function rowsOf({ count, rows }: Tally): ReturnType<typeof text> {
  const named = list(
    rows.map((row) => ({ row })),
    ROWS_NAMED,
  );
  return count > rows.length ? text`${named} and ${count - rows.length} more` : named;
}

function unseenNote(column: ModelColumn, { count, labels }: Tally): Notice {
  const pools = column.type === "category" && column.pools;
  const found = text`${counted(count, "row")}, such as ${list([...labels].map(quote))}`;
  const effect = pools
    ? "A model does not save rare labels, so they all count as its rare levels."
    : "They count as the training average of the levels.";
  return note(
    "unseen-levels",
    text`${{ column: column.name }} has ${pools ? "rare or " : ""}unseen levels in ${found}. ${effect}`,
  );
}

function farWarning(column: ModelColumn, tally: Tally): Notice {
  const range = column.type === "number" && column.range ? ` (${column.range.map(rounded).join(" to ")})` : "";
  return warning(
    "far-outside",
    text`${{ column: column.name }} is far outside its training range${range} in ${rowsOf(tally)}. A prediction there is a guess, and has no interval.`,
  );
}

/** Counts what new rows hold that the training rows did not. */
export class Surprises {
  readonly #tallies = new Map<Surprise, Map<ModelColumn, Tally>>();
  /** How many rows have a value beyond the range of a polynomial, and the last of them. */
  readonly #held = { rows: 0, last: -1 };

  add(surprise: Surprise, column: ModelColumn, row: number, label = ""): void {
    if (surprise === "missing" && column.indicator) return;
    if (surprise === "held" && row !== this.#held.last)
      Object.assign(this.#held, { rows: this.#held.rows + 1, last: row });
    const columns = this.#tallies.get(surprise) ?? new Map<ModelColumn, Tally>();
    const tally = columns.get(column) ?? { count: 0, rows: [], labels: new Set() };
    if (tally.count++ === 0) this.#tallies.set(surprise, columns.set(column, tally));
    if (tally.rows.length < ROWS_NAMED) tally.rows.push(row);
    if (tally.labels.size < EXAMPLES) tally.labels.add(label);
  }

  notices(extrapolates: boolean): Notice[] {
    const of = (surprise: Surprise): [ModelColumn, Tally][] => [...(this.#tallies.get(surprise) ?? [])];
    const notices = of("unseen").map((found) => unseenNote(...found));
    const filled = of("missing").filter(([{ type }]) => type !== "text");
    if (filled.length > 0) {
      const cells = filled.reduce((sum, [, { count }]) => sum + count, 0);
      const names = list(filled.map(([{ name }]) => ({ column: name })));
      notices.push(note("filled", text`The training average fills ${counted(cells, "missing cell")} in ${names}.`));
    }
    for (const [{ name }, tally] of of("wild")) {
      const message = text`${{ column: name }} has a code or a wild value in ${rowsOf(tally)}. It is set aside, as in training.`;
      notices.push(note("wild-values", message));
    }
    if (this.#held.rows > 0) {
      const effect = extrapolates
        ? "The polynomial continues there"
        : "Terms of degree 2 and up keep their value at the edge";
      const message = `There is a value beyond the training range in ${counted(this.#held.rows, "row")}. ${effect}.`;
      notices.push(note("beyond-range", message));
    }
    const far = of("far");
    const others = list(far.slice(ROWS_NAMED).map(([{ name }]) => ({ column: name })));
    notices.push(...far.slice(0, ROWS_NAMED).map((found) => farWarning(...found)));
    if (others.length > 0)
      notices.push(warning("far-outside", text`Values of ${others} are far outside their training ranges too.`));
    return notices;
  }
}
