import { defineConfig } from "vite";

// Cross-origin isolation lets the solvers use every core. The site also works without it.
const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export default defineConfig({
  base: "./",
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
  server: { headers },
  preview: { headers },
});
