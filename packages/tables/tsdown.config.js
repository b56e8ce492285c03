import { library } from "../../tsdown.base.js";

const entries = ["index", "internal", "node", "node-internal", "write", "bytes/gunzip-node", "bytes/gunzip-web"];

export default { ...library(entries.map((entry) => `src/${entry}.ts`)), deps: { neverBundle: [/^node:/, "#gunzip"] } };
