import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "tsdown";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const folder = await mkdtemp(join(tmpdir(), "shrinkfit-threads-"));
afterAll(() => rm(folder, { recursive: true }));

beforeAll(() =>
  build({
    config: false,
    entry: { app: fileURLToPath(new URL("support/threaded-app.ts", import.meta.url)) },
    outDir: folder,
    minify: true,
    dts: false,
    deps: { onlyBundle: false },
    logLevel: "error",
  }),
);

/** It resolves only if the process ends by itself, which a worker that held it open would prevent. */
async function run(request) {
  const command = [join(folder, "app.mjs"), JSON.stringify(request)];
  const { stdout } = await promisify(execFile)(process.execPath, command, { timeout: 100_000 });
  return JSON.parse(stdout);
}

describe.each(["path", "folds"])("in a minified bundle, a %s job", (job) => {
  test("uses a worker by default, gives the bits of one thread every time, and lets the process end", async () => {
    expect(await run({ job })).toEqual({ workers: 1, distinctResults: 1 });
  });

  test("starts no worker with threads: 1", async () => {
    expect(await run({ job, threads: 1 })).toEqual({ workers: 0, distinctResults: 1 });
  });

  test("gives an error when a worker fails, and still works on one thread", async () => {
    const { error, distinctResults } = await run({
      job,
      fault: 'throw new Error("trapped")',
    });
    expect(error).toMatch(job === "path" ? /a worker thread failed.*threads: 1/ : /trapped/);
    expect(distinctResults).toBe(1);
  });
});

test("a worker that dies in the middle of a fold gives an error, not a hang", async () => {
  const { error } = await run({ job: "folds", fault: "process.exit(3)" });
  expect(error).toMatch(/a worker thread failed.*code 3.*threads: 1/);
});
