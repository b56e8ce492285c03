// The checks that `predictor` leaves out to stay small: those of the fields that η does not depend on.
import type { ModelColumn } from "./columns.js";
import { misfit } from "./consistency.js";
import { damaged, readModel } from "./load.js";
import type { Model } from "./model.js";
import { factor, numbers, range, rising, strings, termsOf } from "./schema.js";
import { boolean, listOf, oneOf, pair, record, type Shape, size, string, variant } from "./shape.js";
import type { Factor } from "./terms.js";

const each = (names: string, shape: Shape): Record<string, Shape> =>
  Object.fromEntries(names.split(" ").map((name) => [name, shape]));

const residuals = record(
  { count: size, sizes: listOf(size, 1) },
  { power: size, bounds: range, spread: record({ knots: rising(1), values: numbers, terms: termsOf(factor) }) },
);

const reading = variant("type", {
  number: record({}, { decimal: oneOf(".", ","), unit: string, lenient: boolean }),
  date: record({}, { order: oneOf("dmy", "mdy") }),
  text: record({}, { literal: boolean }),
});

const OTHER_FIELDS = record(
  {
    ...each("target family penalty", string),
    lambda: size,
    readings: listOf(pair(string, reading)),
    choices: listOf(pair(string, string)),
    notes: strings,
  },
  {
    ...each("weights event start strata positive", string),
    ...each("huberDelta l1Ratio gamma l0Ridge relax size budget", size),
    residuals,
    targetResiduals: listOf(residuals),
    baseline: listOf(record({ times: rising(0), hazards: listOf(size) }, { stratum: string }), 1),
  },
);

function suits(factor: Factor, column: ModelColumn | undefined): boolean {
  if (!column || factor.kind === "missing") return Boolean(column);
  if (column.type === "text") return factor.kind === "word";
  if (column.type === "category") return factor.kind === "level" || factor.kind === "other";
  return factor.kind === "polynomial" ? Boolean(column.axis) : ["value", "curve", "wild"].includes(factor.kind);
}

/** The first list that is not as long as its partner, or term that does not suit its columns. */
function mismatch({
  columns,
  intercepts,
  terms,
  residuals,
  targetResiduals = [],
  baseline = [],
}: Model): string | undefined {
  const spreads = [residuals, ...targetResiduals].flatMap((own) => own?.spread ?? []);
  const uneven = [
    columns.some((column) => column.type === "text" && column.words.length !== column.idf.length) && "idf",
    columns.some(({ mean }) => mean && mean.length !== intercepts.length) && "mean",
    spreads.some(({ knots, values }) => knots.length !== values.length) && "spread",
    baseline.some(({ times, hazards }) => times.length !== hazards.length) && "baseline",
  ].find(Boolean);
  if (uneven) return `its ${uneven} has the wrong length`;
  const noise = spreads.flatMap((spread) => spread.terms);
  return misfit(terms, columns, intercepts.length, suits) ?? misfit(noise, columns, 1, suits);
}

/**
 * Checks every field of a model file, given as its text or its parsed JSON, and brings an older one up to the present
 * version.
 *
 * @param name What errors call it.
 * @example
 * const model = parseModel(await (await fetch("model.json")).text(), "model.json");
 */
export function parseModel(source: string | object, name = "the file"): Model {
  const model = readModel(source, name);
  const fault = OTHER_FIELDS(model);
  const problem = fault ? `at ${fault.slice(1)}` : mismatch(model);
  if (problem) throw damaged(name, problem);
  return model;
}
