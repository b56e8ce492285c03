// Bundles the code that reads an object's cells into a string, so that an exported module needs no import.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "tsdown";

await build({
  config: false,
  entry: ["src/targets/runtime.ts"],
  outDir: "src/generated",
  format: "iife",
  globalName: "runtime",
  platform: "browser",
  target: "es2022",
  minify: true,
  dts: false,
  clean: false,
  deps: { alwaysBundle: [/./], onlyBundle: false },
  logLevel: "warn",
});
const source = readFileSync("src/generated/runtime.iife.js", "utf8");
writeFileSync("src/generated/runtime.ts", `export const RUNTIME: string = ${JSON.stringify(source)};\n`);
