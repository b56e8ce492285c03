import type { Notice } from "@shrinkfit/core";

/** A model in another language. */
export interface Exported {
  /** The query, the module, or a formula on each line. */
  text: string;
  /** How its file's name should end: `sql`, `js` or `txt`. */
  extension: string;
  /** A module's declaration file. */
  types?: string;
  /** What a user needs to know besides, such as the cells that a formula reads. */
  notices: Notice[];
}
