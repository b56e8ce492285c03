import { library } from "../../tsdown.base.js";

export default { ...library(["src/index.ts", "src/node.ts", "src/write.ts"]), deps: { neverBundle: [/^node:/] } };
