import { MAX_DEGREE } from "@shrinkfit/transforms";
import * as v from "valibot";
import { FAMILIES } from "../options/family.js";
import { PENALTIES } from "../options/penalty.js";
import { BASES } from "../options/terms.js";

const finite = v.pipe(v.number(), v.finite());
const size = v.pipe(finite, v.minValue(0));
const position = v.pipe(size, v.integer());
const texts = v.array(v.string());

const reading = v.variant("type", [
  v.object({ type: v.literal("number"), decimal: v.optional(v.picklist([".", ","])) }),
  v.object({ type: v.literal("date"), order: v.optional(v.picklist(["dmy", "mdy"])) }),
  v.object({ type: v.literal("text") }),
]);

const column = v.variant("type", [
  v.object({
    name: v.string(),
    type: v.picklist(["number", "date"]),
    indicator: v.boolean(),
    fill: finite,
    axis: v.optional(v.object({ basis: v.picklist(BASES), range: v.strictTuple([finite, finite]) })),
  }),
  v.object({
    name: v.string(),
    type: v.literal("category"),
    indicator: v.boolean(),
    levels: texts,
    pooled: texts,
    baseline: texts,
    shares: v.array(size),
  }),
]);

const term = v.object({
  name: v.string(),
  factors: v.pipe(
    v.array(v.strictTuple([position, v.pipe(position, v.minValue(1), v.maxValue(MAX_DEGREE))])),
    v.nonEmpty(),
  ),
  coefficients: v.array(finite),
});

export const modelSchema = v.object({
  format: v.literal("shrinkfit-model"),
  version: v.literal(1),
  target: v.string(),
  family: v.picklist(FAMILIES),
  labels: v.optional(v.pipe(texts, v.minLength(2))),
  huberDelta: v.optional(size),
  smearing: v.optional(size),
  penalty: v.picklist(PENALTIES),
  l1Ratio: v.optional(size),
  gamma: v.optional(size),
  l0Ridge: v.optional(size),
  relax: v.optional(size),
  size: v.optional(position),
  budget: v.optional(size),
  lambda: size,
  offset: v.optional(v.string()),
  weights: v.optional(v.string()),
  missing: v.picklist(["mean", "drop", "error"]),
  extrapolate: v.boolean(),
  columns: v.array(column),
  intercepts: v.array(finite),
  terms: v.array(term),
  residuals: v.optional(v.object({ count: position, sizes: v.pipe(v.array(size), v.nonEmpty()) })),
  readings: v.array(v.strictTuple([v.string(), reading])),
  na: v.optional(texts),
  choices: v.array(v.strictTuple([v.string(), v.string()])),
  notes: texts,
});
