// Times one case in a process of its own, through the packages' public names at their default settings.
//   node time-ours.js FOLDER CASE [THREADS]
import { type MatrixInput, toRows } from "@shrinkfit/linalg";
import { toMlMatrix } from "@shrinkfit/linalg/spectral";
import { type AnyFit, type FitOptions, fit, fitPath, type Target } from "@shrinkfit/solvers";
import { crossValidate } from "@shrinkfit/validation";
import { findCases } from "./cases/index.js";
import { readData, readJob, writeAnswer } from "./files.js";
import { weightsOf } from "./job.js";
import { problemOf } from "./target.js";
import type { Data, Job, Result } from "./types.js";

const MOST_RUNS = 20;
const ENOUGH_SECONDS = 3;

async function measure<Value>(work: () => Value): Promise<Result & { value: Awaited<Value> }> {
  const runs: number[] = [];
  for (;;) {
    const start = performance.now();
    const value = await work();
    runs.push((performance.now() - start) / 1e3);
    if (runs.length === MOST_RUNS || runs.reduce((a, b) => a + b) >= ENOUGH_SECONDS)
      return { seconds: Math.min(...runs), firstCall: runs[0], value };
  }
}

function pathWork(
  job: Job,
  { x }: Data,
  y: Target,
  options: FitOptions,
): () => Promise<{ fits: AnyFit[]; curve?: number[] }> {
  const { lambdas } = job;
  const input: MatrixInput = job.input === "rows" ? toRows(x) : job.input === "ml-matrix" ? toMlMatrix(x) : x;
  const folds = Int32Array.from({ length: job.n }, (_, i) => i % job.folds);
  return async () => {
    if (job.single) return { fits: [fit(input, y, { ...options, lambda: lambdas[0] })] };
    const validated = job.folds ? await crossValidate(input, y, { ...options, lambdas, folds }) : undefined;
    const path = validated?.path ?? fitPath(input, y, { ...options, lambdas });
    return { fits: lambdas.map((_, step) => path.at(step)), curve: validated?.mean };
  };
}

function flatten(fits: readonly AnyFit[], { p, classes }: Job): Float64Array {
  const path = new Float64Array(fits.length * classes * (p + 1));
  for (const [step, { intercept, coefficients }] of fits.entries()) {
    for (const [k, values] of (Array.isArray(coefficients) ? coefficients : [coefficients]).entries()) {
      const start = (step * classes + k) * (p + 1);
      path[start] = [intercept].flat()[k];
      path.set(values, start + 1);
    }
  }
  return path;
}

const [folder, name, threads] = process.argv.slice(2);
const [{ task }] = findCases([name]);
const job = readJob(folder, name);
const data = readData(folder);
const { y, family, penalty } = problemOf(job, data.y);
const options = {
  family,
  weights: weightsOf(job),
  lower: job.lower,
  threads: threads ? Number(threads) : undefined,
};
const solver = "shrinkfit";
if (task) {
  const { value, ...result } = await measure(task(data, options));
  writeAnswer(folder, name, { ...result, solver, curve: job.compared ? Array.from(value as number[]) : undefined });
} else {
  const { value, ...result } = await measure(pathWork(job, data, y, { ...options, penalty }));
  writeAnswer(folder, name, { ...result, solver, curve: value.curve, path: flatten(value.fits, job) });
}
const { values } = readData(folder).x;
if (!data.x.values.every((value, at) => value === values[at])) throw new Error("the input was changed");
