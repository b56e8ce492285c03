// Bundles the fold worker into a string, so that it starts from any bundle, with no file to find.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "tsdown";

await build({
  config: false,
  entry: { worker: "src/folds/worker.ts" },
  outDir: "src/generated",
  format: "iife",
  globalName: "foldWorker",
  platform: "neutral",
  target: "es2023",
  deps: { alwaysBundle: [/^@shrinkfit\//] },
  outputOptions: { entryFileNames: "worker.txt" },
  minify: true,
  dts: false,
  logLevel: "warn",
});
const source = `${readFileSync("src/generated/worker.txt", "utf8")};const { receive } = foldWorker`;
writeFileSync("src/generated/fold-worker.ts", `export const SOURCE: string = ${JSON.stringify(source)};\n`);
