import type { Notice } from "@shrinkfit/core";
import { type Batch, type Slicer, sliceColumns, slicerOf, storedNames } from "./batch.js";

interface ArrowType {
  readonly typeId: number;
  readonly unit?: number;
  readonly scale?: number;
  readonly bitWidth?: number;
  readonly precision?: number;
  readonly dictionary?: ArrowType;
}

/** A column of Apache Arrow or of Flechette. */
export interface ArrowVector extends Iterable<unknown> {
  readonly type: ArrowType;
  readonly length: number;
  readonly nullCount: number;
  toArray(): unknown;
}

/** A table or a record batch of Apache Arrow or of Flechette. */
export interface ArrowTable {
  readonly numRows: number;
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  getChildAt(index: number): unknown;
}

// The types of Arrow's Schema.fbs.
const TYPE = { int: 2, float: 3, decimal: 7, date: 8, time: 9, timestamp: 10, duration: 18 };
const STRINGS = [5, 20, 24];
const NESTED = [12, 13, 16, 17, 21];
const HALF_PRECISION = 0;

export const isVector = (value: unknown): value is ArrowVector => typeof Object(value).type?.typeId === "number";

const valueType = (type: ArrowType): ArrowType => type.dictionary ?? type;

export const declaresText = ({ type }: ArrowVector): boolean => STRINGS.includes(valueType(type).typeId);

/** How many of a time's or a duration's units make a second; undefined for any other type. */
export function unitsPerSecond({ typeId, unit = 0 }: ArrowType): number | undefined {
  return typeId === TYPE.time || typeId === TYPE.duration ? 1000 ** unit : undefined;
}

/** Turns what a library gives for a value of this type into a cell. */
function cellMaker(type: ArrowType): (value: NonNullable<unknown>) => unknown {
  const { typeId, scale = 0 } = type;
  const perSecond = unitsPerSecond(type);
  if (perSecond) return (value) => Number(value) / perSecond;
  if (typeId === TYPE.date || typeId === TYPE.timestamp) return (value) => new Date(Number(value));
  if (NESTED.includes(typeId)) return () => [];
  if (typeId !== TYPE.decimal) return (value) => value;
  return (value) => (typeof value === "number" || scale === 0 ? value : Number(`${value}e${-scale}`));
}

interface DecimalChunk {
  length: number;
  values: Uint32Array;
  getValid(row: number): boolean;
}

/** The digits of Apache Arrow's decimals. It takes each to have 128 bits, whatever the type says. */
function* decimalDigits(chunks: readonly DecimalChunk[], bits: number): Iterable<bigint | null> {
  const words = bits / 32;
  for (const chunk of chunks) {
    for (let row = 0; row < chunk.length; row++) {
      const own = chunk.values.subarray(row * words, (row + 1) * words);
      const unsigned = own.reduceRight((high: bigint, word) => (high << 32n) | BigInt(word), 0n);
      yield chunk.getValid(row) ? BigInt.asIntN(bits, unsigned) : null;
    }
  }
}

function valuesOf(vector: ArrowVector): Iterable<unknown> {
  const { type, data } = vector as ArrowVector & { data: DecimalChunk[] };
  const isMisread = type.typeId === TYPE.decimal && typeof data[0]?.getValid === "function";
  return isMisread ? decimalDigits(data, type.bitWidth ?? 128) : vector;
}

export function vectorSlicer(vector: ArrowVector): Slicer {
  const { type, nullCount } = vector;
  const isPlain = type.typeId === TYPE.int || (type.typeId === TYPE.float && type.precision !== HALF_PRECISION);
  if (isPlain && nullCount === 0) return slicerOf(vector.toArray() as ArrayLike<unknown>);
  const [values, toCell] = [valuesOf(vector)[Symbol.iterator](), cellMaker(valueType(type))];
  return (start, end) => {
    const cells: unknown[] = [];
    for (let i = start; i < end; i++) {
      const { value } = values.next();
      cells.push(value === null || value === undefined ? null : toCell(value));
    }
    return cells;
  };
}

export function arrowNames({ schema }: ArrowTable, notices: Notice[]): string[] {
  return storedNames(
    schema.fields.map(({ name }) => name),
    notices,
  );
}

export function arrowBatches(table: ArrowTable, names: readonly string[], firstRow = 1): Iterable<Batch> {
  const vectors = names.map((_, j) => table.getChildAt(j) as ArrowVector);
  return sliceColumns(
    { names, declared: vectors.map(declaresText) },
    vectors.map(vectorSlicer),
    table.numRows,
    firstRow,
  );
}
