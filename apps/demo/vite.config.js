import { cp } from "node:fs/promises";
import { defineConfig } from "vite";
import { ISOLATION } from "./scripts/serve.js";

const reference = {
  name: "api-reference",
  writeBundle: ({ dir }) => cp(new URL("../reference/dist", import.meta.url), `${dir}/api`, { recursive: true }),
};

export default defineConfig({
  base: "./",
  plugins: [reference],
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  // A worker is one file, so that once it runs it needs no network.
  worker: { format: "es", rolldownOptions: { output: { codeSplitting: false } } },
  server: { headers: ISOLATION },
  preview: { headers: ISOLATION },
});
