import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, linkSync, mkdirSync, openSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { csv, draws, finished, LINE, linearRows, MAIN, sandbox } from "./helpers.js";

const { folder, start, run, succeed, json, write, read } = sandbox();
const LONG = `x\n${"1.5\n".repeat(700_000)}`;
const filesIn = (name) => readdirSync(join(folder, name));
const ESCAPE = "\x1b";

function earlierOutput(name) {
  mkdirSync(join(folder, name));
  write(`${name}/out`, "earlier");
}

beforeAll(async () => {
  write("line.csv", LINE);
  write("long.csv", LONG);
  await succeed("fit line.csv -t y --lambda 0 --out line.json");
  symlinkSync("line.csv", join(folder, "soft.csv"));
  linkSync(join(folder, "line.csv"), join(folder, "hard.csv"));
});

describe.concurrent("files", () => {
  test.each([
    "fit line.csv -t y --out ./line.csv",
    "fit line.csv -t y --report soft.csv",
    "fit line.csv -t y --out hard.csv",
    "fit line.csv -t y --out same --report ./same",
    "diagnose line.csv -t y --report line.csv",
    "predict line.json line.csv --out line.csv",
    "predict line.json line.csv --out line.json",
  ])("%s is refused", async (args) => {
    expect(await run(args)).toMatchObject({ code: 1, stderr: expect.stringContaining("would overwrite") });
    expect(read("line.csv")).toBe(LINE);
  });

  test("a file on standard input is not overwritten either", async () => {
    const input = openSync(join(folder, "line.csv"), "r");
    const { stderr } = await finished(start("fit -t y --out line.csv", { stdio: [input, "pipe", "pipe"] }));
    closeSync(input);
    expect(stderr).toContain("would overwrite the file on standard input");
  });

  test("a run that fails late leaves the earlier output whole, and nothing else", async () => {
    earlierOutput("failed");
    const { code, stderr } = await run("predict line.json --out failed/out", `${LONG}oops\n`);
    expect([code, stderr]).toEqual([1, expect.stringContaining("row 700002")]);
    expect([filesIn("failed"), read("failed/out")]).toEqual([["out"], "earlier"]);
  });

  test.skipIf(!existsSync("/dev/full"))("a full disk is an error", async () => {
    const full = openSync("/dev/full", "w");
    const options = { cwd: folder, encoding: "utf8", stdio: ["ignore", full, "pipe"] };
    const { status, stderr } = spawnSync(process.execPath, [MAIN, "predict", "line.json", "line.csv"], options);
    closeSync(full);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*no space/)]);
  });
});

describe.skipIf(process.platform === "win32").concurrent("ending early", () => {
  test("a closed pipe ends quietly", async () => {
    const child = start("predict line.json long.csv");
    const result = finished(child);
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect(await result).toMatchObject({ code: 0, stderr: "" });
  });

  test.each(["SIGINT", "SIGTERM"])("%s in the middle of writing leaves no partial file", async (signal) => {
    earlierOutput(signal);
    const child = start(`predict line.json --out ${signal}/out`);
    const result = finished(child);
    child.stdin.write(LONG);
    await vi.waitUntil(() => filesIn(signal).length > 1, { timeout: 100_000 });
    child.kill(signal);
    expect(await result).toMatchObject({ signal, stderr: "" });
    expect([filesIn(signal), read(`${signal}/out`)]).toEqual([["out"], "earlier"]);
  });
});

describe.concurrent("text stays text", () => {
  const hostile = `${ESCAPE}[31m\u009b\u202e<img src=x>`;
  const table = csv(
    linearRows(60).map(({ a, b, y }) => ({ [hostile]: a, ["__proto__"]: b, y: y > 1 ? "=1+1" : `@${hostile}` })),
  );
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what must not be printed.
  const OBEYED = /[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]/;

  test.each(["fit", "select", "diagnose", "fit --json", "fit --drop absent"])(
    "in the output of %s",
    async (command) => {
      const { stdout, stderr } = await run(`${command} -t y`, table);
      expect(stdout + stderr).toContain("\\u001b[31m\\u009b\\u202e");
      expect(stdout + stderr).not.toMatch(OBEYED);
    },
  );

  test("in the model, the report and CSV; and __proto__ is a column", async () => {
    const { coefficients } = await json(
      "fit -t y --out odd.json --report odd.html --penalty-factors __proto__=0",
      table,
    );
    expect(Object.keys(coefficients)).toEqual([hostile, "__proto__"]);
    expect(read("odd.html")).not.toContain("<img");
    const predicted = async (flags) => (await succeed(`predict odd.json${flags}`, table)).stdout;
    expect(await predicted("")).toContain(`\n"'=1+1",`);
    expect(await predicted("")).not.toMatch(/^"?[=@]/m);
    expect(await predicted(" --no-escape")).toContain("\n=1+1,");
    expect(Object.keys((await json("predict odd.json --id __proto__", table))[0])[0]).toBe("__proto__");
  });
});

// util-linux's `script` gives a command a terminal.
describe.skipIf(!spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux"))(
  "on a terminal",
  () => {
    const onTerminal = (args, env = {}) =>
      spawn("script", ["-qefc", `exec "${process.execPath}" "${MAIN}" ${args}`, "/dev/null"], {
        cwd: folder,
        env: { PATH: process.env.PATH, TERM: "xterm-256color", ...env },
      });

    test("there is colour, unless NO_COLOR is set", async () => {
      expect((await finished(onTerminal("fit line.csv -t y"))).stdout).toContain(`${ESCAPE}[1m`);
      const { stdout } = await finished(onTerminal("fit line.csv -t y", { NO_COLOR: "1" }));
      expect(stdout).toContain("Predicting y");
      expect(stdout).not.toMatch(new RegExp(`${ESCAPE}\\[\\d+m`));
    });

    test("no file is an error, not a wait", async () => {
      expect(await finished(onTerminal("fit -t y"))).toMatchObject({
        code: 1,
        stdout: expect.stringContaining("name a file"),
      });
    });

    test("long work shows progress, and Ctrl-C stops it with no file written", async () => {
      const { normal } = draws(5);
      write("noise.csv", csv(Array.from({ length: 400 }, () => Array.from({ length: 200 }, normal))));
      const child = onTerminal("fit noise.csv --header -t 0 --degree 1..10 --repeats 500 --out never.json");
      const result = finished(child);
      let shown = "";
      while (!/\d s {2}\w/.test(shown)) shown += await once(child.stdout, "data");
      child.stdin.write("\x03");
      expect((await result).code).toBe(130);
      expect(filesIn(".").filter((name) => name.startsWith("never"))).toEqual([]);
    });
  },
);

describe("output through the shell", () => {
  const shell = (script) =>
    spawnSync("bash", ["-c", script, process.execPath, MAIN], { cwd: folder, encoding: "utf8" });

  test.each(["> cut.csv", "--out cut.csv", "--out /dev/stdout > cut.csv"])(
    "a last write that is cut short fails, with %s",
    (output) => {
      write("some.csv", `x\n${"1.23456789\n".repeat(2000)}`);
      const { status, stderr } = shell(`ulimit -f 8; "$0" "$1" predict line.json some.csv ${output}`);
      expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot write .*too large/)]);
    },
  );

  test.each(["/dev/stdout >> log.txt", "/dev/stderr 2>> log.txt", "/dev/fd/3 3>> log.txt"])(
    "--out %s keeps the log's earlier lines",
    (output) => {
      write("log.txt", "earlier\n");
      expect(shell(`"$0" "$1" predict line.json line.csv --out ${output}`).status).toBe(0);
      expect(read("log.txt").split("\n").slice(0, 2)).toEqual(["earlier", "prediction"]);
      expect(read("log.txt").trim().split("\n").length).toBe(6);
    },
  );
});
