import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Playwright's options for the Chromium on the PATH, kept from calling home. */
export function launchOptions() {
  const executablePath = process.env.CHROMIUM ?? NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`None of ${NAMES.join(", ")} is on the PATH. Install one, or set CHROMIUM.`);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return { executablePath, args };
}
