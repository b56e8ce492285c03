import { failure, type Subject, text } from "@shrinkfit/core";
import { familyFromOptions, familyKind, unknownParameters } from "@shrinkfit/solvers/internal";
import { STREAMED_MEASURES } from "@shrinkfit/validation/stream";
import { penaltyKindsOf } from "../options/settings.js";
import type { FamilyName, ModelOptions } from "../types/options.js";

/** The first option that is set and needs the rows in memory. */
function needsRows(options: ModelOptions): Subject | undefined {
  const { criterion = "cv", method = "newton", measure = "deviance", split = "k-fold", repeats = 1 } = options;
  const set = (["filter", "nested", "groupColumn", "timeColumn", "testShare"] as const).find((name) => options[name]);
  const penalty = penaltyKindsOf(options).find(({ traits }) => traits.reweighted || traits.bySize);
  return [
    set && { option: set },
    penalty && { option: "penalty", value: penalty.name },
    criterion !== "cv" && { option: "criterion", value: criterion },
    method !== "newton" && { option: "method", value: method },
    !STREAMED_MEASURES.includes(measure) && { option: "measure", value: measure },
    split !== "k-fold" && split !== "stratified" && { option: "split", value: split },
    repeats > 1 && { option: "repeats" },
  ].find((subject) => typeof subject === "object");
}

/** Refuses the options that cannot be streamed. Until the family is known, it refuses those that never can. */
export function checkStreamable(options: ModelOptions, family: FamilyName | undefined): void {
  const refusal = (message: Parameters<typeof failure>[1]): Error => failure("cannot-stream", message);
  const option = needsRows(options);
  if (option) throw refusal(text`${option} needs all the rows in memory, so it cannot be streamed`);
  if (family === undefined) return;
  const { traits, parameters, learnsFromSample } = familyKind(family);
  if (!traits.rowwise) {
    throw refusal(
      `a ${family} fit cannot be streamed: its loss compares each row with others, so it is not a sum over rows`,
    );
  }
  if (traits.quadratic) return;
  const penalty = penaltyKindsOf(options).find((kind) => !kind.traits.convex || kind.traits.relaxed);
  const needsMoments = penalty
    ? { option: "penalty", value: penalty.name }
    : options.budget !== undefined && { option: "budget" };
  if (needsMoments)
    throw refusal(text`${needsMoments} can be streamed only with the gaussian family, not with ${family}`);
  const [unknown] = unknownParameters(familyFromOptions(family, options));
  if (unknown === undefined || learnsFromSample) return;
  const needed = { option: parameters[unknown].option ?? unknown };
  throw refusal(
    text`a streamed ${family} fit needs ${needed}, since its default is learned from all the rows in memory`,
  );
}
