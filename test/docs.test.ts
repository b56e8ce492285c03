import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";

const root = resolve(import.meta.dirname, "..");
const inside = (folder) => readdirSync(join(root, folder)).map((name) => join(folder, name));
const pages = [
  ...inside("."),
  ...inside("docs"),
  ...[...inside("packages"), ...inside("apps")].map((folder) => join(folder, "README.md")),
].filter((page) => page.endsWith(".md") && existsSync(join(root, page)));

const blocks = pages.flatMap((page) => {
  const text = readFileSync(join(root, page), "utf8");
  return Array.from(text.matchAll(/^( *)```(?:ts|typescript)\n(.*?)^\1```$/gms), (match) => {
    const line = text.slice(0, match.index).split("\n").length;
    return { page, line, code: match[2], name: `${page.replace(/\W/g, "-")}-${line}` };
  });
});

let project = "";
let complaints = [];

/** Makes the packages, and the libraries that they and the root depend on, importable as in a user's project. */
function linkPackages() {
  const links = new Map();
  for (const folder of [".", ...inside("packages")]) {
    const { name, dependencies, devDependencies } = JSON.parse(
      readFileSync(join(root, folder, "package.json"), "utf8"),
    );
    for (const needed of Object.keys({ ...dependencies, ...devDependencies })) {
      links.set(needed, join(root, folder, "node_modules", needed));
    }
    if (folder !== ".") links.set(name, join(root, folder));
  }
  for (const [name, target] of links) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link, "junction");
  }
}

beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "shrinkfit-docs-"));
  linkPackages();
  for (const { name, code } of blocks) writeFileSync(join(project, `${name}.mts`), code);
  const compilerOptions = { strict: true, module: "nodenext", target: "es2023", types: ["node"], skipLibCheck: true };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const compiler = join(root, "node_modules/typescript/bin/tsc");
  complaints = spawnSync(process.execPath, [compiler], { cwd: project, encoding: "utf8" }).stdout.split("\n");
});

afterAll(() => rmSync(project, { recursive: true, force: true }));

test.each(blocks)("the example at $page:$line type-checks and runs", ({ name }) => {
  expect(complaints.filter((line) => line.startsWith(`${name}.mts`))).toEqual([]);
  const { status, stderr } = spawnSync(process.execPath, [`${name}.mjs`], { cwd: project, encoding: "utf8" });
  expect(status, stderr).toBe(0);
});
