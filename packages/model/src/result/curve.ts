import { pick, range } from "@shrinkfit/linalg/internal";
import { extent } from "@shrinkfit/transforms/internal";
import type { Observations } from "../data/observations.js";
import { numbersIn, wholeTable } from "../data/sample.js";
import { linkFunction, responseOf } from "../predict/link.js";
import type { Model } from "../types/model.js";
import type { FittedCurve } from "../types/result.js";

const STEPS = 200;
const POINTS = 5000;

/** The prediction across the range of a model's only column. Several classes, or an offset, have no single curve. */
export function fittedCurve(model: Model, { sample, y }: Observations): FittedCurve | undefined {
  if (model.columns.length !== 1) return undefined;
  const [{ name, type }] = model.columns;
  const shifted = (model.offset ?? model.exposure) !== undefined;
  if ((type !== "number" && type !== "date") || model.intercepts.length > 1 || shifted) return undefined;
  const values = numbersIn(sample, name);
  const [low, high] = extent({ values }, sample.rows);
  const x = Float64Array.from({ length: STEPS + 1 }, (_, step) => low + ((high - low) * step) / STEPS);
  const grid = { rows: x.length, columns: [{ name, type, reading: { type }, values: x }], notes: [], notices: [] };
  const stride = Math.ceil(sample.rows / POINTS);
  const shown = range(sample.rows).filter((row) => row % stride === 0 && !Number.isNaN(values[row]));
  return {
    column: name,
    x,
    fitted: responseOf(model, linkFunction(model)(wholeTable(grid))),
    points: { x: pick(values, shown), y: pick(model.labels ? y : numbersIn(sample, model.target), shown) },
  };
}
