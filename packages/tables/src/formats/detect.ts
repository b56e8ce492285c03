import { failure } from "@shrinkfit/core";
import { wideEncoding } from "../bytes/text.js";
import type { Format } from "../table.js";
import type { Context } from "./batch.js";

const SIGNATURES: [start: string, format: Format][] = [
  ["PAR1\x15", "parquet"],
  ["ARROW1\0", "arrow"],
  ["\xff\xff\xff\xff", "arrow"],
  ["PK\x03\x04", "xlsx"],
];
const UNSUPPORTED: [start: string, advice: string][] = [
  ["\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook. Save it as xlsx or CSV"],
  ["\x28\xb5\x2f\xfd", "packed with zstd. Unpack it, or use gzip"],
  ["\xfd7zXZ", "packed with xz. Unpack it, or use gzip"],
  ["BZh91AY", "packed with bzip2. Unpack it, or use gzip"],
  ["%PDF-", "a PDF document, not a table"],
];
const FOREIGN_TEXT: [start: RegExp, advice: string][] = [
  [/^<(!doctype|html|\?xml)/i, "HTML or XML, not a table"],
  [/^(?:%.*\n|[ \t]*\n)*@relation\s/i, "an ARFF file. Save it as CSV"],
  [/^(?:\d+(?: +\d+:\S+)+ *\n)*\d+(?:,\d+)+(?: +\d+:\S+)+ *\n/, "LIBSVM with several labels in a row. Keep one label"],
];

/** Lines of comment, and the fence of a block copied from Markdown. No line of JSON starts like that. */
export const REMARKS = /(?<=^|\n)[ \t]*(?:\/\/|#|```)[^\n]*/g;

function isLibsvm(lines: string[]): boolean {
  const rows = lines.map((line) => line.replace(/#.*/, "").trim().split(/\s+/)).filter(([label]) => label !== "");
  const fits = ([label, ...pairs]: string[]): boolean =>
    !Number.isNaN(Number(label)) && pairs.slice(0, -1).every((pair) => /^(\d+|qid):/.test(pair));
  return rows.every(fits) && rows.some(([, pair]) => /^(\d+|qid):[^:]+$/.test(pair ?? ""));
}

/** Finds the format from the first bytes. The name does not count: files are often misnamed, and a pipe has none. */
export function detectFormat({ head, options, source }: Context): Format {
  const start = String.fromCharCode(...head.subarray(0, 8));
  const binary = SIGNATURES.find(([signature]) => start.startsWith(signature));
  if (binary) return binary[1];
  const unsupported = UNSUPPORTED.find(([signature]) => start.startsWith(signature));
  if (unsupported) throw failure("unknown-format", `${source} is ${unsupported[1]}`);

  const text = new TextDecoder(wideEncoding(head, options.encoding)).decode(head.subarray(0, 65_536));
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells binary data from text.
  if ((text.slice(0, 1000).match(/[\x01-\x08\x0e-\x19]/g)?.length ?? 0) > 10) {
    throw failure(
      "unknown-format",
      `${source} holds binary data of an unknown format. Save it as CSV, xlsx, JSON, Parquet or Arrow`,
    );
  }
  const lines = text.split(/\r\n?|\n/).slice(options.skip ?? 0);
  const content = lines.join("\n").replace(REMARKS, "").trimStart();
  if (/^\{\s*["}]/.test(content)) return /^\{[^\n]*\}\s*\n\s*\{/.test(content) ? "jsonl" : "json";
  if (/^\[[^\n]*\][ \t]*\n\s*\[/.test(content) && !/^\[\s*\[/.test(content)) return "jsonl";
  const foreign = FOREIGN_TEXT.find(([pattern]) => pattern.test(content));
  if (foreign) throw failure("unknown-format", `${source} is ${foreign[1]}`);
  if (/^\[\s*[[{\]]/.test(content)) return "json";
  return isLibsvm(lines.slice(0, 50)) ? "libsvm" : "csv";
}
