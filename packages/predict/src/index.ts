export type * from "./file/columns.js";
export type * from "./file/model.js";
export type * from "./file/terms.js";
