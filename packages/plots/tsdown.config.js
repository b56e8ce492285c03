import { library } from "../../tsdown.base.js";

export default library([
  "src/index.ts",
  "src/digest/index.ts",
  "src/internal.ts",
  "src/panels/index.ts",
  "src/report/index.tsx",
  "src/text.ts",
]);
