import { parquetWriteBuffer } from "hyparquet-writer";

/** Small row groups and pages, so that a few rows cross many of their edges. */
export function toParquet(records) {
  const columnData = Object.keys(records[0]).map((name) => {
    const data = records.map((record) => (record[name] === "" || record[name] === "NA" ? null : record[name]));
    return { name, data, type: data.some((cell) => typeof cell === "string") ? "STRING" : "DOUBLE" };
  });
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 500, pageSize: 1000 }));
}
