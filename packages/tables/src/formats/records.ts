import { checkColumns } from "../limits.js";
import type { Batch } from "./batch.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Turns objects into rows. It remembers the names, so that each keeps its position from batch to batch. */
export function recordBatcher(source: string): (records: readonly unknown[], rowNumbers: ArrayLike<number>) => Batch {
  const positions = new Map<string, number>();
  const flatten = (record: Record<string, unknown>, prefix: string, row: unknown[]): unknown[] => {
    for (const key of Object.keys(record)) {
      const [name, value] = [prefix + key, record[key]];
      if (isRecord(value)) flatten(value, `${name}.`, row);
      else {
        if (!positions.has(name)) positions.set(name, positions.size);
        row[positions.get(name) as number] = value;
      }
    }
    return row;
  };
  return (records, rowNumbers) => {
    const rows = records.map((record, i) => {
      if (isRecord(record)) return flatten(record, "", []);
      throw new TypeError(`${source}, row ${rowNumbers[i]} is not an object with a key for each column`);
    });
    checkColumns(positions.size, source);
    return { names: [...positions.keys()], rows, rowNumbers };
  };
}
