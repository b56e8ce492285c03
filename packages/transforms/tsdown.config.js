import { library } from "../../tsdown.base.js";

export default library(["src/index.ts", "src/internal.ts"]);
