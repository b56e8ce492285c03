import { defineConfig } from "vite";
import { ISOLATION } from "./scripts/serve.js";

export default defineConfig({
  base: "./",
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  // A worker is one file, so that once it runs it needs no network.
  worker: { format: "es", rolldownOptions: { output: { codeSplitting: false } } },
  server: { headers: ISOLATION },
  preview: { headers: ISOLATION },
});
