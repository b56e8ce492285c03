export { exportModel } from "./export-model.js";
export type { Exported } from "./exported.js";
export type { ExportOptions } from "./generated/options.js";
export { EXPORT_OPTIONS } from "./options.js";
