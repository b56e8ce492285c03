import { ridge } from "@shrinkfit/regularizers";
import { type Fit, fit } from "@shrinkfit/solvers";
import { seededRandom } from "@shrinkfit/validation";
import type { Settings } from "./controls.js";
import { drawRows, sparseTruth } from "./data.js";

const UNKNOWNS = 100;
// So small that the lasso all but solves "least L1 norm among the exact fits".
const SMALL_LAMBDA = 1e-4;

export interface Recovery {
  view: "recover";
  measurements: number;
  truth: Float64Array;
  l1: Float64Array;
  l2: Float64Array;
}

export function computeRecovery({ measurements, spikes, sample }: Settings): Recovery {
  const truth = sparseTruth(seededRandom(-sample), UNKNOWNS, spikes);
  const { x, y } = drawRows(seededRandom(sample), measurements, { truth, correlation: 0, noise: 0 });
  const options = { intercept: false, standardize: false };
  return {
    view: "recover",
    measurements,
    truth,
    l1: (fit(x, y, { ...options, lambda: SMALL_LAMBDA }) as Fit).coefficients,
    l2: (fit(x, y, { ...options, penalty: ridge(), lambda: 0 }) as Fit).coefficients,
  };
}
