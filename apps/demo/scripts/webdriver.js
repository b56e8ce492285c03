import { spawn } from "node:child_process";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import which from "which";

// Playwright drives only its own builds of Firefox and WebKit, so the system's are driven by WebDriver.

const find = (...names) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** What each browser needs on the PATH, the command that starts its driver, and what the driver is asked for. */
export const BROWSERS = {
  Firefox: {
    needs: [["geckodriver"], ["firefox-esr", "firefox"]],
    command: (port) => ["geckodriver", "--host=127.0.0.1", `--port=${port}`, "--websocket-port=0"],
    capabilities: () => ({
      browserName: "firefox",
      "moz:firefoxOptions": { binary: find("firefox-esr", "firefox"), args: ["-headless"] },
    }),
  },
  WebKit: {
    needs: [["WebKitWebDriver"], ["xvfb-run"]],
    command: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
    capabilities: () => ({ browserName: "MiniBrowser" }),
  },
};

/** The programs that a browser needs and the PATH lacks. */
export function lacking({ needs }) {
  return needs.filter((names) => !find(...names)).map(([name]) => name);
}

/** Calls `use` with a driver of the browser, and then ends both. */
export async function withBrowser({ command, capabilities }, use) {
  const port = await findFreePort("127.0.0.1");
  const [program, ...args] = command(port);
  // In a group of its own, so that the browser and its display end with it.
  const server = spawn(program, args, { detached: true, stdio: "ignore" });
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, 60_000);
    const driver = await new Builder().usingServer(url).withCapabilities(capabilities()).build();
    await use(driver).finally(() => driver.quit());
  } finally {
    process.kill(-server.pid);
  }
}
