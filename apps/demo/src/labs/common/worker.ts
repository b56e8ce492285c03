import "../../ui/thrown.js";
import { expose } from "comlink";
import { computeConditioning } from "../conditioning/compute.js";
import { computeKnots } from "../knots/compute.js";
import { computeNoiseSample } from "../noise/sample.js";
import { computeBoundary } from "../overfitting/boundary.js";
import { computeCurve } from "../overfitting/curve.js";
import { computeComparison } from "../selection/comparison.js";
import { computeRecovery } from "../selection/recovery.js";
import { computeSparsity } from "../sparsity/compute.js";

const api = {
  computeCurve,
  computeBoundary,
  computeSparsity,
  computeNoiseSample,
  computeConditioning,
  computeComparison,
  computeRecovery,
  computeKnots,
};

export type LabApi = typeof api;

expose(api);
