import type { MatrixInput } from "@shrinkfit/linalg";
import type { AnyFit, FitOptions, Target } from "@shrinkfit/solvers";
import { checkCount } from "../check.js";
import { largest } from "../largest.js";
import { hatWork, leverages } from "./hat.js";
import { LossHessian } from "./loss-hessian.js";
import { movingCoordinates, penaltyHessian } from "./penalty-hessian.js";
import { rowTerms, study } from "./study.js";

/** The options that made the fit, and how many rows to list. */
export interface InfluenceOptions extends FitOptions {
  /** How many rows to list. Default 10. */
  top?: number;
}

/** How much each row weighs on a fit. */
export interface Influence {
  /** Each row's share of the weighted deviance. */
  errorShare: Float64Array;
  /** ∂ŷᵢ/∂yᵢ: how far each row's fitted value follows its own target. Absent past 2,000 rows and 2,000 coefficients. */
  leverage?: Float64Array;
  /** Rows, counting from 0, from the largest down. */
  byError: number[];
  byLeverage: number[];
}

/** The rows that dominate the error, and those that dominate the fit. */
export function influentialRows(x: MatrixInput, y: Target, fit: AnyFit, options: InfluenceOptions = {}): Influence {
  const studied = study(["influentialRows", "top"], x, y, fit, options);
  const { top = 10 } = options;
  checkCount(top, "top", 0);
  const { shares, settings } = studied.problem;
  const errors = rowTerms(studied).loss.map((loss, i) => shares[i] && shares[i] * Math.max(0, loss));
  const total = errors.reduce((sum, error) => sum + error);
  const errorShare = errors.map((error) => error && error / total);
  const coordinates = movingCoordinates(studied);
  const [loss, penalty] = [new LossHessian(studied, coordinates), penaltyHessian(studied, coordinates)];
  const leverage =
    hatWork(loss.height, penalty) < Infinity ? leverages(loss, penalty, shares.length, settings.threads) : undefined;
  return { errorShare, leverage, byError: largest(errorShare, top), byLeverage: largest(leverage ?? [], top) };
}
