import { defineConfig } from "vite";
import { ISOLATION } from "./scripts/serve.js";

export default defineConfig({
  base: "./",
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
  server: { headers: ISOLATION },
  preview: { headers: ISOLATION },
});
