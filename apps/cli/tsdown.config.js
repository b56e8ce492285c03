import license from "rollup-plugin-license";

// Everything is bundled, so that the package has no dependencies. Each dynamic import becomes a file of its own.
export default {
  entry: { main: "src/main.ts", worker: "src/worker.ts" },
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  minify: true,
  dts: false,
  deps: { onlyBundle: false },
  logLevel: "warn",
  plugins: [license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
};
