/** Text this short holds no more digits than a double does. */
const EXACT_LENGTH = 15;

/**
 * A BigInt, a Decimal, a Temporal date or the like as the number or text that it stands for. Any other cell, such as a
 * Date, a list or a plain object, is returned as it is.
 */
export function plainCell(cell: unknown): unknown {
  if (typeof cell === "bigint") return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  if (typeof cell !== "object" || cell === null || cell instanceof Date || Symbol.iterator in cell) return cell;
  const { toJSON, toString: write } = cell as { toJSON?: unknown; toString?: unknown };
  const json = typeof toJSON === "function" ? toJSON.call(cell) : undefined;
  const text = typeof json === "string" ? json : typeof write === "function" ? String(write.call(cell)) : "[object";
  if (text.startsWith("[object")) return cell;
  return text.length <= EXACT_LENGTH && /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text) ? Number(text) : text;
}
