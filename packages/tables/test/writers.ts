import { parquetWriteBuffer } from "hyparquet-writer";

export const parquet = (columns, rowGroupSize) =>
  new Uint8Array(
    parquetWriteBuffer({ columnData: Object.entries(columns).map(([name, data]) => ({ name, data })), rowGroupSize }),
  );
