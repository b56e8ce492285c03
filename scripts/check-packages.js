// Checks what users will get. It packs every public package, lints the tarballs, and installs them outside the checkout:
// each alone, all together, and the command from a git URL. Build first. The git install takes the last commit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { checkInBrowser } from "./check-in-browser.js";

const root = resolve(import.meta.dirname, "..");
const scratch = mkdtempSync(join(tmpdir(), "shrinkfit-packages-"));
const tool = (name) => join(root, "node_modules/.bin", name);
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
// A user's shell has none of pnpm's settings, and none of this checkout's tools.
const { PATH, ...inherited } = process.env;
const userEnv = {
  ...Object.fromEntries(
    Object.entries(inherited).filter(
      ([name]) => !/^npm_(?!config_(registry|cache|userconfig|cafile|.*proxy)$)/.test(name),
    ),
  ),
  PATH: PATH.split(":")
    .filter((folder) => !folder.startsWith(root))
    .join(":"),
};

function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, env: userEnv, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${command} ${args.join(" ")} failed in ${cwd}\n${error.stdout}${error.stderr}`);
  }
}

function pack(folder) {
  const manifest = manifestIn(folder);
  const { filename } = JSON.parse(run(folder, "pnpm", "pack", "--json", "--pack-destination", scratch));
  const files = run(folder, "tar", "-tzf", filename).split("\n");
  for (const name of ["README.md", "LICENSE"]) {
    assert(files.includes(`package/${name}`), `${manifest.name} is packed without its ${name}`);
  }
  run(root, tool("publint"), "run", filename, "--strict");
  const entries = Object.keys(manifest.exports ?? {}).map((entry) => manifest.name + entry.slice(1));
  return { name: manifest.name, entries, source: `file:${filename}` };
}

/** A new project that depends on `wanted`. Their own dependencies on `all` lead to the tarballs, not to a registry. */
function install(wanted, all = []) {
  const folder = mkdtempSync(join(scratch, "project-"));
  const sources = (packages) => Object.fromEntries(packages.map(({ name, source }) => [name, source]));
  const manifest = { private: true, type: "module", dependencies: sources(wanted), overrides: sources(all) };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline");
  return folder;
}

function compileAndRun(folder) {
  run(folder, tool("tsc"), "consumer.ts", "--strict", "--module", "nodenext", "--target", "es2023");
  run(folder, "node", "consumer.js");
}

function checkCommand(folder) {
  const shrinkfit = (...args) => run(folder, join(folder, "node_modules/.bin/shrinkfit"), ...args);
  mkdirSync(join(folder, "out"));
  writeFileSync(join(folder, "line.csv"), "x,y\n1,2\n2,4\n3,6\n4,8\n");
  const outputs = ["--out", "out/model.json", "--report", "out/report.html", "--json"];
  const fitted = JSON.parse(
    shrinkfit("fit", "line.csv", "--target", "y", "--lambda", "0.5", "--no-standardize", ...outputs),
  );
  assert(Math.abs(fitted.coefficients.x - 1.6) < 1e-9);
  assert.match(readFileSync(join(folder, "out/report.html"), "utf8"), /<svg/);
  const predicted = JSON.parse(shrinkfit("predict", "out/model.json", "line.csv", "--json"));
  assert(Math.abs(predicted[3].prediction - 7.4) < 1e-9);
  shrinkfit("export", "out/model.json", "--to", "js", "--out", "out/exported.js");
}

try {
  const workspace = JSON.parse(run(root, "pnpm", "list", "--recursive", "--depth", "-1", "--json"));
  const packages = workspace.filter((project) => !project.private).map(({ path }) => pack(path));
  console.log(`packed and linted ${packages.length} packages`);

  for (const one of packages) {
    const folder = install([one], packages);
    if (one.entries.length === 0) checkCommand(folder);
    else {
      const source = one.entries.map((entry, k) => `export * as entry${k} from "${entry}";\n`).join("");
      writeFileSync(join(folder, "consumer.ts"), source);
      compileAndRun(folder);
    }
    console.log(`${one.name} works alone`);
  }

  const together = install(packages, packages);
  checkCommand(together);
  copyFileSync(join(root, "scripts/consumer.ts"), join(together, "consumer.ts"));
  compileAndRun(together);
  console.log("a program that uses them all type-checks and runs");

  run(
    together,
    "node",
    "--input-type=commonjs",
    "--eval",
    'require("@shrinkfit/predict"); require("@shrinkfit/model")',
  );
  await checkInBrowser(together, 7.4);
  console.log("they load from CommonJS, and predict in Chromium under default-src 'self'");

  checkCommand(install([{ name: manifestIn(root).name, source: `git+${pathToFileURL(root)}` }]));
  console.log("the command installs from a git URL");
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
