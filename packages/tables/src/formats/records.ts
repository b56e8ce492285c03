import { plainCell } from "@shrinkfit/cells";
import { failure, text } from "@shrinkfit/core";
import { checkColumns } from "../limits.js";
import { at } from "../place.js";
import { type Batch, batchRows, countFrom } from "./batch.js";
import { keyName } from "./json-text.js";

/** Whether a value is an object of named values, and no list, date or Decimal. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  if (Object.getPrototypeOf(value) === Object.prototype) return true;
  return Object.prototype.toString.call(value) === "[object Object]" && plainCell(value) === value;
}

/** The models of an ORM keep their cells behind getters, and give them up as JSON. */
function unwrap(record: unknown): unknown {
  const { toJSON } = Object(record);
  return typeof toJSON === "function" ? toJSON.call(record) : record;
}

/** Turns objects into rows. It remembers the names, so that each keeps its position from batch to batch. */
export function recordBatcher(source: string): (records: readonly unknown[], rowNumbers: ArrayLike<number>) => Batch {
  const positions = new Map<string, number>();
  const flatten = (record: Record<string, unknown>, prefix: string, row: unknown[]): unknown[] => {
    for (const key of Object.keys(record)) {
      const [name, value] = [prefix + keyName(key), record[key]];
      if (isRecord(value)) flatten(value, `${name}.`, row);
      else {
        if (!positions.has(name)) positions.set(name, positions.size);
        row[positions.get(name) as number] = value;
      }
    }
    return row;
  };
  return (records, rowNumbers) => {
    const names = [...positions.keys()];
    const rows = records.map((given, i) => {
      const record = unwrap(given);
      if (typeof record !== "object" || record === null || Symbol.iterator in record) {
        const message = text`${at({ source, row: rowNumbers[i] })} is not an object with a key for each column`;
        throw failure("bad-row", message, TypeError);
      }
      // Most rows are flat and have their keys in the order of the columns.
      const cells = Object.values(record);
      const isInOrder = Object.keys(record).every((key, j) => key === names[j] && !isRecord(cells[j]));
      return isInOrder ? cells : flatten(record as Record<string, unknown>, "", []);
    });
    checkColumns(positions.size, source);
    return { names: [...positions.keys()], rows, rowNumbers };
  };
}

/** The batches of an array of objects. */
export function* recordBatches(records: readonly unknown[], source: string): Iterable<Batch> {
  const toBatch = recordBatcher(source);
  for (let start = 0, step = 32; start < records.length; ) {
    const some = Array.from(records.slice(start, start + step));
    const batch = toBatch(some, countFrom(start + 1, some.length));
    yield batch;
    start += step;
    step = batchRows(batch.names.length);
  }
}
