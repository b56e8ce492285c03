import { pick, range } from "@shrinkfit/linalg";
import { tableFromColumns } from "@shrinkfit/tables";
import { extent } from "@shrinkfit/transforms";
import type { Observations } from "../data/observations.js";
import { numbersIn, wholeTable } from "../data/sample.js";
import { linkFunction } from "../predict/link.js";
import { responseOf } from "../predict/predictor.js";
import type { Model } from "../types/model.js";
import type { FittedCurve } from "../types/result.js";

const STEPS = 200;
const POINTS = 5000;

/** The prediction across the range of a model's only column. Several classes, or an offset, have no single curve. */
export function fittedCurve(model: Model, { sample, y }: Observations): FittedCurve | undefined {
  if (model.columns.length !== 1) return undefined;
  const [{ name, type }] = model.columns;
  if (type === "category" || model.intercepts.length > 1 || model.offset !== undefined) return undefined;
  const values = numbersIn(sample, name);
  const [low, high] = extent({ values }, sample.rows);
  const x = Float64Array.from({ length: STEPS + 1 }, (_, step) => low + ((high - low) * step) / STEPS);
  const grid = tableFromColumns({ [name]: x });
  const stride = Math.ceil(sample.rows / POINTS);
  const shown = range(sample.rows).filter((row) => row % stride === 0 && !Number.isNaN(values[row]));
  return {
    column: name,
    x,
    fitted: responseOf(model, linkFunction(model)(wholeTable(grid))),
    points: { x: pick(values, shown), y: pick(model.labels ? y : numbersIn(sample, model.target), shown) },
  };
}
