import { column, type DenseMatrix, denseMatrix } from "@shrinkfit/linalg";
import { denseProduct } from "@shrinkfit/linalg/spectral";
import { type StandardizedProblem, targetLessOffset } from "@shrinkfit/solvers/internal";
import { project, type Smoother } from "./smoother.js";

// Over shares this close, a straight line in the share is exact to a quarter of its square.
const CLOSE_SHARES = 3e-5;
// A row with less than this outside the span of the columns is interpolated at λ = 0.
const INTERPOLATED = 1e-11;

/**
 * The residual of each row under the fit without it. That fit's objective divides by Σw − wᵢ, so it is the smoother at
 * μ = (1 − shareᵢ)·λ with the row taken out, and its residual is rᵢ(μ)/(1 − hᵢ(μ)). Both are written as a part outside
 * the columns' span plus μ times a sum over the spectrum, so that no digits are lost as hᵢ nears 1.
 */
export class DeletedResiduals {
  readonly #problem: StandardizedProblem;
  readonly #eigenvalues: Float64Array;
  readonly #vectors: DenseMatrix;
  readonly #squares: DenseMatrix;
  /** The target's share along each vector. */
  readonly #targets: Float64Array;
  /** The residual, and 1 − h, at λ = 0. */
  readonly #residuals: Float64Array;
  readonly #slack: Float64Array;

  constructor(problem: StandardizedProblem, { free, eigenvalues, vectors }: Smoother) {
    const { rows, shares, settings, targetMean } = problem;
    const level = settings.intercept ? targetMean : 0;
    const residuals = targetLessOffset(rows).map((value, i) => (value - level) * Math.sqrt(shares[i]));
    const slack = new Float64Array(shares.length).fill(1);
    const take = (unit: Float64Array): number => {
      for (let i = 0; i < slack.length; i++) slack[i] -= unit[i] * unit[i];
      return project(residuals, unit);
    };
    const u = vectors();
    const squares = new Float64Array(u.values.length);
    for (let at = 0; at < squares.length; at++) squares[at] = u.values[at] * u.values[at];
    for (const unit of free) take(unit);
    this.#targets = eigenvalues.map((_, k) => take(column(u, k)));
    this.#problem = problem;
    this.#eigenvalues = eigenvalues;
    this.#vectors = u;
    this.#squares = { ...u, values: squares };
    this.#residuals = residuals;
    this.#slack = slack;
  }

  /** Σₖ Uᵢₖ·targetₖ/(eₖ + μ) and Σₖ Uᵢₖ²/(eₖ + μ), rows × λ, as if every row had this share. */
  #sums(lambdas: readonly number[], share: number): [Float64Array, Float64Array] {
    const rank = this.#eigenvalues.length;
    const inverses = new Float64Array(rank * lambdas.length).map(
      (_, at) => 1 / (this.#eigenvalues[at % rank] + (1 - share) * lambdas[Math.floor(at / rank)]),
    );
    const times = (left: DenseMatrix, values: Float64Array): Float64Array =>
      denseProduct(left, denseMatrix({ rows: rank, columns: lambdas.length, values }), this.#problem.settings.threads)
        .values;
    return [
      times(
        this.#vectors,
        inverses.map((value, at) => value * this.#targets[at % rank]),
      ),
      times(this.#squares, inverses),
    ];
  }

  /** Overwrites row i of the sums with those at its own share. */
  #sumRow(i: number, lambdas: readonly number[], [pulls, leverages]: Float64Array[]): void {
    const { shares } = this.#problem;
    const eigenvalues = this.#eigenvalues;
    const targets = this.#targets;
    const row = eigenvalues.map((_, k) => this.#vectors.values[k * shares.length + i]);
    lambdas.forEach((lambda, step) => {
      const multiplier = (1 - shares[i]) * lambda;
      let [pull, leverage] = [0, 0];
      for (let k = 0; k < row.length; k++) {
        const scaled = row[k] / (eigenvalues[k] + multiplier);
        pull += scaled * targets[k];
        leverage += scaled * row[k];
      }
      pulls[step * shares.length + i] = pull;
      leverages[step * shares.length + i] = leverage;
    });
  }

  #ownSums(lambdas: readonly number[]): Float64Array[] {
    const { shares } = this.#problem;
    const least = shares.reduce((a, b) => Math.min(a, b));
    const span = shares.reduce(
      (most, share) => (share - least <= CLOSE_SHARES ? Math.max(most, share - least) : most),
      0,
    );
    const sums = this.#sums(lambdas, least);
    if (span > 0) {
      const along = shares.map((share) => (share - least) / span);
      this.#sums(lambdas, least + span).forEach((far, which) => {
        const near = sums[which];
        for (let at = 0; at < near.length; )
          for (let i = 0; i < along.length; i++, at++) near[at] += along[i] * (far[at] - near[at]);
      });
    }
    for (let i = 0; i < shares.length; i++) if (shares[i] - least > CLOSE_SHARES) this.#sumRow(i, lambdas, sums);
    return sums;
  }

  /** One array for each λ. A row of weight 0, or one that alone decides an unpenalized coefficient, gets NaN. */
  at(lambdas: readonly number[]): Float64Array[] {
    const roots = this.#problem.shares.map(Math.sqrt);
    const [pulls, leverages] = this.#ownSums(lambdas);
    const [residuals, slack, { shares }] = [this.#residuals, this.#slack, this.#problem];
    const largest = this.#eigenvalues[0] ?? 0;
    return lambdas.map((lambda, step) => {
      const out = pulls.subarray(step * roots.length, (step + 1) * roots.length);
      for (let i = 0; i < out.length; i++) {
        const multiplier = (1 - shares[i]) * lambda;
        const leverage = leverages[step * out.length + i];
        if (slack[i] > INTERPOLATED) out[i] = (residuals[i] + multiplier * out[i]) / (slack[i] + multiplier * leverage);
        else out[i] = leverage * (largest + multiplier) > INTERPOLATED ? out[i] / leverage : Number.NaN;
        out[i] = roots[i] > 0 ? out[i] / roots[i] : Number.NaN;
      }
      return out;
    });
  }
}
