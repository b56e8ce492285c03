import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect } from "vitest";

export const MAIN = resolve(import.meta.dirname, "../dist/main.js");
export const DATA = resolve(import.meta.dirname, "../../../../shared/data");

/** Waits for a process to end, and gives what it wrote. */
export function finished(child) {
  const written = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      written[name] += text;
    });
  }
  return new Promise((done) => child.on("close", (code, signal) => done({ ...written, code, signal })));
}

/** A folder for one test file, in which the built command runs. Arguments are a list, or a string split at spaces. */
export function sandbox() {
  const folder = mkdtempSync(join(tmpdir(), "shrinkfit-cli-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const listed = (args) => (Array.isArray(args) ? args : args.split(" "));
  const start = (args, options = {}) => {
    const child = spawn(process.execPath, [MAIN, ...listed(args)], { cwd: folder, ...options });
    child.stdin?.on("error", () => undefined);
    return child;
  };
  const run = (args, input = "") => {
    const child = start(args);
    child.stdin.end(input);
    return finished(child);
  };
  const succeed = async (args, input) => {
    const result = await run(args, input);
    expect(result.code, result.stderr).toBe(0);
    return result;
  };
  return {
    folder,
    start,
    run,
    succeed,
    json: async (args, input) => JSON.parse((await succeed([...listed(args), "--json"], input)).stdout),
    write: (name, content) => writeFileSync(join(folder, name), content),
    read: (name) => readFileSync(join(folder, name), "utf8"),
  };
}

export const csv = (rows) =>
  `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.join()).join("\n")}\n`;

/** Seeded uniform and normal draws. */
export function draws(seed) {
  let state = seed;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  uniform();
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

/** y = 1 + 3a − 2b + 4·(kind is "high") + noise of sd 1. `junk` has no part in it. */
export function linearRows(count, seed = 1) {
  const { normal } = draws(seed);
  return Array.from({ length: count }, (_, i) => {
    const [a, b, junk] = [normal(), normal(), normal()];
    const kind = ["low", "middle", "high"][i % 3];
    return { name: `row-${i}`, a, b, junk, kind, y: 1 + 3 * a - 2 * b + (kind === "high" ? 4 : 0) + normal() };
  });
}

export const LINE = "x,y\n1,2\n2,4\n3,6\n4,8\n";

export function expectDigits(actual, expected, digits) {
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThanOrEqual(
    10 ** -digits * Math.abs(expected),
  );
}
