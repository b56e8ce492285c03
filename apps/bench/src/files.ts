// A data set has a folder: x.f64 (column-major, or compressed beside rows.i32 and starts.i32) and y.f64, little-endian,
// and shape.json.
// A case on it is CASE.json. A solver answers with CASE.SOLVER.json and, for a path, CASE.SOLVER.f64: for each λ and each
// class, the intercept and then the coefficients, in the data's units.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { denseMatrix, sparseMatrix } from "@shrinkfit/linalg";
import { generate } from "./generate.js";
import { makeJob } from "./job.js";
import type { Case, Data, DataSpec, Job, Result } from "./types.js";

function bytes(file: string): ArrayBuffer {
  return new Uint8Array(readFileSync(file)).buffer;
}

/** Unless the file holds this value already, runs `before` and writes it. */
function renew(file: string, value: unknown, before: () => void): void {
  const text = JSON.stringify(value);
  if (existsSync(file) && readFileSync(file, "utf8") === text) return;
  before();
  writeFileSync(file, text);
}

export function readData(folder: string): Data {
  const shape: { rows: number; columns: number } = JSON.parse(readFileSync(join(folder, "shape.json"), "utf8"));
  const parts = { ...shape, values: new Float64Array(bytes(join(folder, "x.f64"))) };
  const integers = (name: string): Int32Array => new Int32Array(bytes(join(folder, name)));
  return {
    x: existsSync(join(folder, "rows.i32"))
      ? sparseMatrix({ ...parts, rowIndices: integers("rows.i32"), columnStarts: integers("starts.i32") })
      : denseMatrix(parts),
    y: new Float64Array(bytes(join(folder, "y.f64"))),
  };
}

function writeDrawn(folder: string, spec: DataSpec, seed: number): void {
  const { x, y } = generate(spec, seed);
  const shape = JSON.stringify({ rows: x.rows, columns: x.columns });
  const compressed = x.kind === "sparse" && { "rows.i32": x.rowIndices, "starts.i32": x.columnStarts };
  for (const [name, content] of Object.entries({ "x.f64": x.values, "y.f64": y, "shape.json": shape, ...compressed }))
    writeFileSync(join(folder, name), content);
}

/** Makes sure that the folder has the case and its data. Answers to an outdated one are removed. */
export function writeCase(
  folder: string,
  entry: Case,
  seed: number,
  writeTable?: () => void,
): { job: Job; data: Data } {
  renew(join(folder, "data.spec"), entry.data, () => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    if ("design" in entry.data) writeDrawn(folder, entry.data, seed);
    else writeTable?.();
  });
  const data = readData(folder);
  const job = makeJob(entry, data);
  renew(join(folder, `${entry.name}.json`), job, () => {
    for (const file of readdirSync(folder)) if (file.startsWith(`${entry.name}.`)) rmSync(join(folder, file));
  });
  return { job, data };
}

export function readJob(folder: string, name: string): Job {
  return JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
}

export interface Answer extends Result {
  solver: string;
  path?: Float64Array;
}

export function writeAnswer(folder: string, name: string, { solver, path, ...result }: Answer): void {
  if (path) writeFileSync(join(folder, `${name}.${solver}.f64`), path);
  writeFileSync(join(folder, `${name}.${solver}.json`), JSON.stringify(result));
}

export function readAnswer(folder: string, name: string, solver: string): Answer | undefined {
  const stem = join(folder, `${name}.${solver}`);
  if (!existsSync(`${stem}.json`)) return undefined;
  const path = existsSync(`${stem}.f64`) ? new Float64Array(bytes(`${stem}.f64`)) : undefined;
  return { ...JSON.parse(readFileSync(`${stem}.json`, "utf8")), solver, path };
}
