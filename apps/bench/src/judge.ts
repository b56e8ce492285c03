// The objective is worked out here from the coefficients alone, with none of the code that is being judged.
import type { StoredMatrix } from "@shrinkfit/linalg";
import type { Answer } from "./files.js";
import { weightsOf } from "./job.js";
import { meanLoss } from "./losses.js";
import type { Data, Job, Result } from "./types.js";

/** The run of glmnet at a threshold of 1e-12, which stands for the exact answer. */
export const REFERENCE = "glmnet-tight";

function addColumn(x: StoredMatrix, j: number, scale: number, out: Float64Array): void {
  const { rows, values } = x;
  if (x.kind === "dense") for (let i = 0; i < rows; i++) out[i] += scale * values[j * rows + i];
  else for (let k = x.columnStarts[j]; k < x.columnStarts[j + 1]; k++) out[x.rowIndices[k]] += scale * values[k];
}

function standardDeviations(x: StoredMatrix, shares: Float64Array): number[] {
  return Array.from({ length: x.columns }, (_, j) => {
    const start = x.kind === "dense" ? j * x.rows : x.columnStarts[j];
    const end = x.kind === "dense" ? start + x.rows : x.columnStarts[j + 1];
    let [mean, square] = [0, 0];
    for (let k = start; k < end; k++) {
      const part = shares[x.kind === "dense" ? k - start : x.rowIndices[k]] * x.values[k];
      mean += part;
      square += part * x.values[k];
    }
    return Math.sqrt(square - mean * mean);
  });
}

/** The objective at each λ; Infinity where the path stops short or breaks its bound. */
export function objectives(job: Job, { x, y }: Data, path: Float64Array): number[] {
  const { n, p, family, classes, l1Ratio, lambdas, lower = -Infinity } = job;
  const weights = weightsOf(job) ?? new Float64Array(n).fill(1);
  const total = weights.reduce((a, b) => a + b);
  const shares = weights.map((weight) => weight / total);
  const sds = standardDeviations(x, shares);
  return lambdas.map((lambda, step) => {
    if (path.length < (step + 1) * classes * (p + 1)) return Infinity;
    let penalty = 0;
    const squares = new Float64Array(p);
    const links = Array.from({ length: classes }, (_, k) => {
      const start = (step * classes + k) * (p + 1);
      const link = new Float64Array(n).fill(path[start]);
      for (let j = 0; j < p; j++) {
        const value = path[start + 1 + j];
        if (value < lower) penalty = Infinity;
        if (value === 0) continue;
        penalty += l1Ratio * Math.abs(value * sds[j]) + 0.5 * (1 - l1Ratio) * (value * sds[j]) ** 2;
        squares[j] += (value * sds[j]) ** 2;
        addColumn(x, j, value, link);
      }
      return link;
    });
    // The joint lasso counts the length of each feature's coefficients over the targets.
    if (family === "several") penalty = squares.reduce((sum, square) => sum + Math.sqrt(square), 0);
    const objective = meanLoss(family, y, links, shares) + lambda * penalty;
    return Number.isNaN(objective) ? Infinity : objective;
  });
}

export interface Verdict extends Omit<Result, "curve"> {
  name: string;
  solver: string;
  /** How many times faster than glmnet, or than the case's own peer. */
  speedup?: number;
  /** The worst objective above the best that any solver reached, as a share of the objective at the first λ. */
  excess?: number | "unverified";
  /** The curve's worst relative distance from the reference's. */
  curveError?: number | "unverified";
}

/** One verdict for each answer. Without a reference nothing is verified, since a solver alone would always look exact. */
export function judge(job: Job, data: Data, answers: readonly Answer[]): Verdict[] {
  const from = (name: string): Answer | undefined => answers.find(({ solver }) => solver === name);
  const rival = job.peer?.name ?? job.pathPeer;
  const [peer, reference] = [from(rival ?? "glmnet"), from(rival ?? REFERENCE)];
  const values = answers.map(({ path }) => (path && reference ? objectives(job, data, path) : []));
  const best = job.lambdas.map((_, step) => Math.min(...values.map((own) => own[step])));
  const excessOf = (k: number): number => Math.max(...values[k].map((value, step) => value - best[step])) / best[0];
  const distance = (curve: number[]): number | undefined =>
    reference?.curve &&
    Math.max(...reference.curve.map((value, step) => Math.abs((curve[step] ?? Infinity) / value - 1)));
  return answers.map(({ solver, seconds, firstCall, path, curve }, k) => ({
    name: job.name,
    solver,
    seconds,
    firstCall,
    speedup: peer && peer.seconds / seconds,
    excess: path && (reference ? excessOf(k) : "unverified"),
    curveError: curve && (distance(curve) ?? "unverified"),
  }));
}
