import { library } from "../../tsdown.base.js";

export default {
  ...library(["src/main.ts", "src/time-ours.ts", "src/accuracy.ts"]),
  platform: "node",
  fixedExtension: false,
};
