import { library } from "../../tsdown.base.js";

export default [
  // What users ship is one small file, with the little that it needs of its sister packages inside.
  { ...library(), minify: true, sourcemap: true, deps: { alwaysBundle: [/^@shrinkfit\//], onlyBundle: false } },
  library(["src/internal.ts"]),
];
