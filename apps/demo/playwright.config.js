import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

export default defineConfig({
  testDir: "browser",
  workers: 1,
  // These only catch a hang: no test judges speed.
  timeout: 400_000,
  expect: { timeout: 120_000 },
  reporter: "list",
  use: { actionTimeout: 120_000, launchOptions: launchOptions(), viewport: { width: 1360, height: 900 } },
  projects: [
    { name: "plain", use: { isolated: false } },
    // The tests that compute, once more with shared memory and threads.
    { name: "isolated", use: { isolated: true }, grep: /@both/ },
  ],
});
