import { writeFileSync } from "node:fs";
import license from "rollup-plugin-license";

const bundled = {
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  minify: true,
  dts: false,
  deps: { onlyBundle: false },
  logLevel: "warn",
};

export default [
  // Everything is bundled, so that the package has no dependencies. Each dynamic import becomes a file of its own.
  {
    ...bundled,
    // Each thread starts sooner as CommonJS, which needs none of the loader that ES modules do.
    format: "cjs",
    checks: { legacyCjs: false },
    outExtensions: () => ({ js: ".js" }),
    hooks: { "build:done": () => writeFileSync("dist/package.json", '{ "type": "commonjs" }\n') },
    entry: {
      main: "src/main.ts",
      worker: "src/worker.ts",
      reader: "src/stream/reader.ts",
      "part-reader": "src/io/part-reader.ts",
    },
    plugins: [license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
  },
  // Spark ships the summarizer to its executors, so it is a single file.
  {
    ...bundled,
    entry: { "shrinkfit-summarizer": "src/stream/summarizer.ts" },
    outDir: "dist/spark",
    fixedExtension: true,
    outputOptions: { codeSplitting: false },
    copy: "../spark/bridge/*.py",
  },
];
