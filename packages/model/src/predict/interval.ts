import { pick } from "@shrinkfit/linalg/internal";
import type { Model, Range, Residuals, Spread } from "@shrinkfit/predict";
import { clamp, interpolate } from "@shrinkfit/predict/internal";
import { type Sample, spacedRows, subsample } from "../data/sample.js";
import { familyOf, linkFunction } from "./link.js";
import { learnSpread } from "./spread.js";

/** The most residuals that a model keeps, that it learns the spread from, and that it picks the kept ones from. */
const KEPT = 1000;
const LEARNED_FROM = 5000;
const SCORED = 20_000;

/** The values that the target can have. One that never changed its sign in training is taken to keep it. */
function boundsOf({ link, smearing }: Model, y: Float64Array): Range | undefined {
  if (smearing !== undefined) return undefined;
  if (link === "logit") return [0, 1];
  if (y.every((value) => value >= 0)) return [0, Number.MAX_VALUE];
  return y.every((value) => value <= 0) ? [-Number.MAX_VALUE, 0] : undefined;
}

function spreadAt(model: Model, { knots, values, terms }: Spread, sample: Sample, link: Float64Array): Float64Array {
  const used = new Set(terms.map(({ factors }) => factors[0].column));
  const columns = model.columns.filter(({ name }) => used.has(name));
  const others = { targets: undefined, offset: undefined, exposure: undefined };
  const noise = linkFunction({ ...model, ...others, columns, terms, intercepts: [0] })(sample);
  return noise.map((sum, row) => Math.exp(sum + interpolate(knots, values, link[row])));
}

/** What intervals need, from some rows' targets and their held-out η. With a log target, both are logarithms. */
export function keepResiduals(
  model: Model,
  all: Sample,
  allY: Float64Array,
  allLinks: Float64Array,
): Residuals | undefined {
  const family = familyOf({ ...model, targets: undefined });
  const power = family.spreadPower;
  const bounds = boundsOf(model, allY);
  const scored = spacedRows(all.rows, SCORED);
  const [sample, y, link] = [subsample(all, scored), pick(allY, scored), pick(allLinks, scored)];
  const errors = family.response(link).map((mean, row) => {
    const centre = bounds ? clamp(bounds, mean) : mean;
    return Math.abs(y[row] - centre) / centre ** power;
  });
  if (!errors.every(Number.isFinite)) return undefined;
  const some = spacedRows(sample.rows, LEARNED_FROM);
  const spread = learnSpread(model, subsample(sample, some), pick(link, some), pick(errors, some));
  const scales = spread && spreadAt(model, spread, sample, link);
  const sizes = errors.map((error, row) => (scales ? error / scales[row] : error)).sort();
  const count = sizes.length;
  const length = Math.min(count, KEPT);
  return {
    count,
    sizes: Array.from({ length }, (_, k) => sizes[Math.floor(((k + 1) * count) / length) - 1]),
    ...(power > 0 && { power }),
    ...(bounds && { bounds }),
    ...(spread && { spread }),
  };
}
