import { columnMoments, denseMatrix, multiply, type StoredMatrix, sparseMatrix } from "@shrinkfit/linalg";
import { type Random, seededRandom } from "@shrinkfit/validation";
import { type Data, type DataSpec, THETA } from "./types.js";

/** Correlated columns. Unless they are `unit`, each has its own scale and offset, so that standardizing is real work. */
function denseDesign({ n, p, design, rho = 0 }: DataSpec, { normal }: Random): StoredMatrix {
  const values = new Float64Array(n * p);
  const carried = Float64Array.from({ length: n }, normal);
  const [keep, fresh] = design === "ar" ? [rho, Math.sqrt(1 - rho * rho)] : [Math.sqrt(rho), Math.sqrt(1 - rho)];
  for (let j = 0; j < p; j++) {
    const [scale, offset] = design === "unit" ? [1, 0] : [Math.exp(normal()), 2 * normal()];
    for (let i = 0; i < n; i++) {
      const z = keep * carried[i] + fresh * normal();
      if (design === "ar") carried[i] = z;
      values[j * n + i] = scale * (z + offset);
    }
  }
  if (design === "twins") values.copyWithin(n * Math.ceil(p / 2), 0);
  return denseMatrix({ rows: n, columns: p, values });
}

/** Like a bag of words: column counts fall off as a power law. */
function textDesign({ n, p, perRow = 1 }: DataSpec, { uniform, normal }: Random): StoredMatrix {
  const shares = Array.from({ length: p }, (_, j) => (j + 30) ** -0.9);
  const total = shares.reduce((a, b) => a + b);
  const [values, rowIndices, columnStarts]: number[][] = [[], [], [0]];
  for (const share of shares) {
    const skip = Math.log1p(-Math.min(0.5, (perRow * share) / total));
    const gap = (): number => Math.floor(Math.log(uniform()) / skip);
    for (let i = gap(); i < n; i += 1 + gap()) {
      rowIndices.push(i);
      values.push(Math.exp(0.5 * normal()));
    }
    columnStarts.push(values.length);
  }
  return sparseMatrix({ rows: n, columns: p, values, rowIndices, columnStarts });
}

function describe(values: Float64Array): { mean: number; sd: number } {
  const { means, sds } = columnMoments(denseMatrix({ rows: values.length, columns: 1, values }));
  return { mean: means[0], sd: sds[0] };
}

/** A linear signal with mean 0 and variance 1. */
function signal(x: StoredMatrix, { uniform }: Random): Float64Array {
  const { sds } = columnMoments(x);
  const [count, reach] = x.kind === "sparse" ? [300, x.columns / 10] : [Math.min(30, x.columns / 4), x.columns];
  const coefficients = new Float64Array(x.columns);
  for (let k = 0; k < count; k++) {
    const j = Math.floor(uniform() * reach);
    if (sds[j] > 0) coefficients[j] += ((-1) ** k * Math.exp((-2 * k) / count)) / sds[j];
  }
  const link = multiply(x, coefficients);
  const { mean, sd } = describe(link);
  return link.map((value) => (value - mean) / sd);
}

function poissonDraw(rate: number, { uniform }: Random): number {
  let count = 0;
  const wait = (): number => -Math.log(uniform());
  for (let clock = wait(); clock < rate; clock += wait()) count++;
  return count;
}

function response(
  { design, family = "gaussian", classes = 1, logOdds = -0.5 }: DataSpec,
  x: StoredMatrix,
  random: Random,
): Float64Array {
  const { normal, uniform } = random;
  if (design === "unit") {
    const coefficients = Array.from({ length: x.columns }, (_, j) => (j < 8 ? (-1) ** j : 0));
    return multiply(x, coefficients).map((value) => value + 3 * normal());
  }
  const link = signal(x, random);
  if (family === "binomial") return link.map((eta) => Number(uniform() < 1 / (1 + Math.exp(-logOdds - 3 * eta))));
  if (family === "poisson") return link.map((eta) => poissonDraw(Math.exp(1 + 0.6 * eta), random));
  if (family === "gaussian") {
    // glmnet divides the ridge part of the penalty by sd(y); at sd(y) = 1 every solver has one objective.
    const y = link.map((eta) => 10 + 3 * eta + normal());
    const { sd } = describe(y);
    return y.map((value) => value / sd);
  }
  const exponential = (): number => -Math.log(uniform());
  const gammaOf = (shape: number): number => Array.from({ length: shape }, exponential).reduce((a, b) => a + b, 0);
  if (family === "tweedie")
    return link.map((eta) => Math.exp(0.3 * eta) * gammaOf(poissonDraw(Math.exp(0.3 * eta), random)));
  if (family === "negative-binomial")
    return link.map((eta) => poissonDraw((Math.exp(1 + 0.6 * eta) * gammaOf(THETA)) / THETA, random));
  if (family === "quantile") return link.map((eta) => 2 * eta + exponential() + 0.5 * normal());
  if (family === "cox") {
    // Whole days, so that there are ties. About a third of the rows are censored.
    const [ends, exits] = [link.map((eta) => exponential() * Math.exp(-eta)), link.map(() => 2.5 * exponential())];
    const times = ends.map((end, i) => Math.ceil(1000 * Math.min(end, exits[i])));
    return Float64Array.from([...times, ...ends.map((end, i) => Number(end < exits[i]))]);
  }
  const scores = [link, ...Array.from({ length: classes - 1 }, () => signal(x, random))];
  if (family === "several")
    return Float64Array.from(scores.flatMap((own) => Array.from(own, (eta, i) => 2 * link[i] + eta + normal())));
  return link.map((_, i) => {
    const noisy = scores.map((score) => 2 * score[i] - Math.log(-Math.log(uniform())));
    return noisy.indexOf(Math.max(...noisy));
  });
}

export function generate(spec: DataSpec, seed: number): Data {
  const random = seededRandom(
    [...spec.name].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), seed),
  );
  const x = spec.design === "text" ? textDesign(spec, random) : denseDesign(spec, random);
  return { x, y: response(spec, x, random) };
}
