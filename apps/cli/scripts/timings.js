// Times the built command from file to answer, beside R's read.csv and cv.glmnet where PEERS names a folder with
// bin/Rscript. It needs GNU time and 700 MB of temporary space. Arguments pick cases by name.
import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, statSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { seededRandom } from "../../../packages/validation/dist/index.js";

const MAIN = resolve(import.meta.dirname, "../dist/main.js");
const FOLDER = join(tmpdir(), "shrinkfit-timings");
const { PEERS } = process.env;
const TRUE_FEATURES = 10;
const CASES = [
  { name: "small", rows: 300, features: 20, digits: 6, runs: 9 },
  { name: "short-numbers", rows: 220_000, features: 100, digits: 6, runs: 3 },
  { name: "long-numbers", rows: 102_000, features: 100, digits: 17, runs: 3 },
  { name: "predict", rows: 1_000_000, features: 20, digits: 6, runs: 3 },
];

/** Features at pairwise correlation 0.2, of which ten count, and noise of sd 3. The file is kept for later runs. */
function dataFile({ name, rows, features, digits }) {
  const path = join(FOLDER, `${name}.csv`);
  if (existsSync(path)) return path;
  const { normal } = seededRandom(1);
  const file = openSync(`${path}.part`, "w");
  writeSync(file, `${Array.from({ length: features }, (_, j) => `x${j}`)},y\n`);
  for (let i = 0; i < rows; i++) {
    const common = 0.5 * normal();
    const x = Array.from({ length: features }, () => normal() + common);
    const y = x.slice(0, TRUE_FEATURES).reduce((sum, value, j) => (j % 2 ? sum + value : sum - value), 3 * normal());
    writeSync(file, `${[...x, y].map((value) => Number(value.toPrecision(digits)))}\n`);
  }
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

/** The median time of a whole process, and its largest peak of memory. */
function measure(runs, command) {
  const report = join(FOLDER, "time");
  const results = Array.from({ length: runs }, () => {
    const start = performance.now();
    execFileSync("/usr/bin/time", ["-f", "%M", "-o", report, ...command], { stdio: "ignore" });
    return { seconds: (performance.now() - start) / 1000, bytes: 1024 * Number(readFileSync(report, "utf8")) };
  });
  const seconds = results.map((result) => result.seconds).sort((a, b) => a - b)[runs >> 1];
  return { seconds, bytes: Math.max(...results.map(({ bytes }) => bytes)) };
}

const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;
const show = (label, { seconds, bytes }, more = "") =>
  console.log(`  ${label}: ${seconds.toFixed(2)} s, ${megabytes(bytes)}${more}`);

mkdirSync(FOLDER, { recursive: true });
const wanted = process.argv.slice(2);
for (const one of CASES.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
  const path = dataFile(one);
  const matrix = 8 * one.rows * one.features;
  const model = join(FOLDER, "model.json");
  const fit = [process.execPath, MAIN, "fit", path, "--target", "y", "--out", model];
  console.log(
    `${one.name}: ${one.rows} × ${one.features}, file ${megabytes(statSync(path).size)}, matrix ${megabytes(matrix)}`,
  );
  const ours = measure(one.runs, fit);
  show("fit", ours, one.name === "small" ? "" : `, ${(ours.bytes / matrix).toFixed(1)} matrices`);
  if (one.name === "predict") {
    show(
      "predict",
      measure(one.runs, [process.execPath, MAIN, "predict", model, path, "--out", join(FOLDER, "out.csv")]),
    );
  } else if (PEERS) {
    const script = `d <- read.csv("${path}"); glmnet::cv.glmnet(as.matrix(d[names(d) != "y"]), d$y)`;
    const theirs = measure(one.name === "small" ? one.runs : 1, [join(PEERS, "bin/Rscript"), "-e", script]);
    show("R", theirs, `, ${(theirs.seconds / ours.seconds).toFixed(1)} times as long`);
  }
}
