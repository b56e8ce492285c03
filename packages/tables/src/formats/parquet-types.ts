import type { DecodedArray, FileMetaData, SchemaElement } from "hyparquet";
import { unitsPerSecond } from "./vectors.js";

/** How a flat column's stored values become cells. */
export interface ParquetType {
  /** The element as the library is to decode it. */
  element: SchemaElement;
  declaresText: boolean;
  toCells(values: DecodedArray): DecodedArray;
}

const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

/** Parquet has no durations: writers store them as integers, and put their unit in an Arrow schema. */
export async function durationUnits({
  key_value_metadata,
  schema,
}: FileMetaData): Promise<Map<string, number | undefined>> {
  const stored = key_value_metadata?.find(({ key }) => key === "ARROW:schema")?.value;
  const mayHoldDurations = schema.some(({ type, logical_type }) => type === "INT64" && !logical_type);
  if (!stored || !mayHoldDurations) return new Map();
  const { RecordBatchReader } = await import("apache-arrow");
  const bytes = Uint8Array.from(atob(stored), (letter) => letter.charCodeAt(0));
  const { fields } = RecordBatchReader.from(bytes).open().schema;
  return new Map(fields.map(({ name, type }) => [name, unitsPerSecond(type)]));
}

/** An interval is months, days and milliseconds. A month counts as 30 days, as in DuckDB and PostgreSQL. */
function intervalSeconds(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return (view.getUint32(0, true) * 30 + view.getUint32(4, true)) * 86_400 + view.getUint32(8, true) / 1000;
}

function mapping<Value>(toCell: (value: Value) => unknown): ParquetType["toCells"] {
  return (values) => Array.from(values as ArrayLike<Value>, (value) => (value === null ? null : toCell(value)));
}

export function parquetType(element: SchemaElement, durationsPerSecond: number | undefined): ParquetType {
  const { converted_type: converted, logical_type: logical, type } = element;
  const raw = { ...element, converted_type: undefined, logical_type: undefined };
  if (converted === "INTERVAL") return { element: raw, declaresText: false, toCells: mapping(intervalSeconds) };
  const timeUnit = logical?.type === "TIME" ? logical.unit : /^TIME_(\w+)/.exec(converted ?? "")?.[1];
  const perSecond = timeUnit ? PER_SECOND[timeUnit as keyof typeof PER_SECOND] : durationsPerSecond;
  if (perSecond) return { element, declaresText: false, toCells: mapping((count) => Number(count) / perSecond) };
  const isText = converted === undefined || converted === "UTF8" || converted === "ENUM";
  const declaresText = type === "BYTE_ARRAY" && isText && (!logical || ["STRING", "ENUM"].includes(logical.type));
  return { element: converted === "BSON" ? raw : element, declaresText, toCells: (values) => values };
}
