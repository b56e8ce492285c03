import { extname } from "node:path";
import { failure, text } from "@shrinkfit/core";
import { asCsv, asJson, asWorkbook, type Blocks } from "./rows.js";

/** Names that promise a format which is not written. */
const OTHER_FORMATS =
  /^\.(xls[bm]?|ods|tsv|tab|jsonl|ndjson|parquet|pq|arrow|feather|ipc|avro|orc|gz|zip|zst|bz2|xz|html?|xml)$/;

/** How rows are written to `out`: as its name says, and otherwise as CSV or, with `json`, as JSON. */
export function rowFormat(
  out: string | undefined,
  { json, escape: escapeFormulas }: { json?: boolean; escape: boolean },
): (blocks: Blocks) => AsyncIterable<string | Uint8Array> {
  const extension = extname(out ?? "").toLowerCase();
  if (OTHER_FORMATS.test(extension) || (json && extension === ".xlsx")) {
    const offered = json ? ".json" : ".csv, .json or .xlsx";
    throw failure(
      "bad-option",
      text`${{ option: "out", value: out }} names a format that is not written; end it in ${offered}`,
    );
  }
  if (extension === ".xlsx") return asWorkbook;
  return json || extension === ".json" ? asJson : (blocks) => asCsv(blocks, escapeFormulas);
}
