import { multiply } from "@shrinkfit/linalg/internal";
import { numbersIn } from "../data/sample.js";
import type { Input } from "./inputs.js";
import { termCount } from "./prior.js";
import type { Residuals } from "./screen.js";
import { type Pilot, residualsAfter, type Task } from "./stages.js";

const LEVELS = { least: 4, most: 1000 };
const LEAST_ROWS_EACH = 4;
// In standard deviations of a χ².
const SIGNIFICANT = 5;
// Steps between neighbours are as large as any among codes, where this share is 1, and small along a curve.
const ROUGH = 0.6;

/** Over the rows of one value: what the fit would gain there without the curve, the curvature, and the squared slopes. */
interface Sums {
  effect: number;
  curvature: number;
  squares: number;
}

/** The values of an integer column in rising order, if they are few and repeat. */
function levelsOf(values: Float64Array, rows: Int32Array): number[] | undefined {
  const seen = new Set<number>();
  for (const row of rows) {
    if (Number.isNaN(values[row])) continue;
    if (!Number.isInteger(values[row]) || seen.add(values[row]).size > LEVELS.most) return undefined;
  }
  const repeat = seen.size >= LEVELS.least && rows.length >= LEAST_ROWS_EACH * seen.size;
  return repeat ? [...seen].sort((a, b) => a - b) : undefined;
}

/** What the group's curve adds to one output. */
function curveIn({ x, prior, fit }: Pilot, group: number, output: number): Float64Array {
  const first = termCount(prior.slice(0, group));
  const coefficients = new Float64Array(x.columns);
  fit.indices.forEach((index, k) => {
    const j = index - output * x.columns;
    if (j >= first && j < first + prior[group].shares.length) coefficients[j] = fit.values[k];
  });
  return multiply(x, coefficients);
}

function looksLikeCodes(task: Task, pilot: Pilot, residuals: Residuals, group: number): boolean {
  const { rows, slopes, curvatures, dispersion } = residuals;
  const [{ column }] = pilot.prior[group].inputs;
  const values = numbersIn(task.terms.data.sample, column.name);
  const levels = column.type === "number" ? levelsOf(values, rows) : undefined;
  if (!levels) return false;
  const outputs = slopes.length / rows.length;
  let [spread, steps] = [0, 0];
  for (let output = 0; output < outputs; output++) {
    const curve = curveIn(pilot, group, output);
    const sums = new Map(levels.map((level): [number, Sums] => [level, { effect: 0, curvature: 0, squares: 0 }]));
    rows.forEach((row, i) => {
      const [own, at] = [sums.get(values[row]), output * rows.length + i];
      if (!own) return;
      own.effect += curvatures[at] * curve[i] - slopes[at];
      own.curvature += curvatures[at];
      own.squares += slopes[at] ** 2;
    });
    // A value whose rows scatter more than the others is known less well.
    const effects = [...sums.values()]
      .filter(({ curvature }) => curvature > 0)
      .map(({ effect, curvature, squares }) => ({
        effect: effect / curvature,
        variance: Math.max(dispersion, squares / curvature) / curvature,
      }));
    const precision = effects.reduce((sum, { variance }) => sum + 1 / variance, 0);
    const mean = effects.reduce((sum, { effect, variance }) => sum + effect / variance, 0) / precision;
    effects.forEach(({ effect, variance }, k) => {
      const last = effects[Math.max(k - 1, 0)];
      spread += (effect - mean) ** 2 / variance;
      steps += (effect - last.effect) ** 2 / (variance + last.variance);
    });
  }
  const freedom = outputs * (levels.length - 1);
  return steps > ROUGH * spread && steps > freedom + SIGNIFICANT * Math.sqrt(2 * freedom);
}

/** The integer columns whose values differ in their effect, and whose neighbouring values are no more alike than any two. */
export function likelyCodes(task: Task, pilot: Pilot): string[] {
  const residuals = residualsAfter(task, pilot);
  const isFree = ({ column }: Input): boolean => !task.terms.namedCurves.has(column.name);
  return pilot.prior.flatMap(({ inputs }, group) =>
    inputs.length === 1 && isFree(inputs[0]) && looksLikeCodes(task, pilot, residuals, group)
      ? [inputs[0].column.name]
      : [],
  );
}
