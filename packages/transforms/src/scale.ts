import { checkOptionNames, failure } from "@shrinkfit/core";
import { checkFinite, columnMoments, type Matrix, toDense } from "@shrinkfit/linalg/internal";
import { type Behaviour, defineTransform, type State, type Transform } from "./transform.js";
import { extent, vectorOf, vectorsOf } from "./vector.js";

/** The options of `scaler`. */
export interface ScalerOptions {
  /** `"standard"` gives mean 0 and sd 1 (weighted, divisor Σw); `"range"` maps the training range to [0, 1]. */
  method?: "standard" | "range";
  /** `false` only divides, which keeps a sparse matrix sparse. That is the default for one. */
  centre?: boolean;
}

/** Column j becomes (x − shifts[j]) / scales[j]. */
export interface ScalerState extends State {
  kind: "scaler";
  shifts: number[];
  scales: number[];
}

export const scaling: Behaviour<ScalerState> = {
  apply({ shifts, scales }: ScalerState, input: Matrix): Matrix {
    const x = shifts.some((shift) => shift !== 0) ? toDense(input) : input;
    const scaled = { ...x, values: new Float64Array(x.values.length) };
    for (let j = 0; j < x.columns; j++) {
      const [from, to] = [vectorOf(x, j).values, vectorOf(scaled, j).values];
      const [shift, scale] = [shifts[j], scales[j]];
      for (let k = 0; k < to.length; k++) to[k] = (from[k] - shift) / scale;
    }
    return scaled;
  },
  names: (_: ScalerState, inputNames: readonly string[]): string[] => [...inputNames],
};

function spreads(x: Matrix, method: string, weights?: Float64Array): [ArrayLike<number>, ArrayLike<number>] {
  if (method === "standard") {
    const { means, sds } = columnMoments(x, weights);
    return [means, sds];
  }
  const extents = vectorsOf(x).map((vector) => extent(vector, x.rows));
  return [extents.map(([low]) => low), extents.map(([low, high]) => high - low)];
}

/** Shifts and scales each column. A constant column is not divided. */
export function scaler(options: ScalerOptions = {}): Transform<ScalerState> {
  checkOptionNames("scaler", options, ["method", "centre"]);
  const { method = "standard" } = options;
  if (method !== "standard" && method !== "range") {
    throw failure("bad-option", `method must be "standard" or "range", but it is ${method}`, RangeError);
  }
  return defineTransform(scaling, (x, { weights }) => {
    checkFinite(x);
    const { centre = x.kind === "dense" } = options;
    const [shifts, scales] = spreads(x, method, weights);
    return {
      kind: "scaler",
      inputs: x.columns,
      shifts: Array.from(shifts, (shift) => (centre ? shift : 0)),
      scales: Array.from(scales, (scale) => scale || 1),
    };
  });
}
