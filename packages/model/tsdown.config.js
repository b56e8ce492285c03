import { library } from "../../tsdown.base.js";

export default {
  ...library(["src/index.ts", "src/stream/index.ts", "src/node.ts", "src/options/index.ts"]),
  deps: { neverBundle: [/^node:/] },
};
