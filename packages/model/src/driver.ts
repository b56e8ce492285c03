import { pacer } from "@shrinkfit/validation/internal";
import type { Final } from "./fitting/final.js";
import { describer } from "./result/describe.js";
import { withSeparatingTerms } from "./result/separation.js";
import { choose, movedTo } from "./tuning/choose.js";
import type { Choice, Study, Trial } from "./tuning/trial.js";
import type { ModelOptions } from "./types/options.js";
import type { FitResult } from "./types/result.js";
import { pause } from "./watch.js";

export interface Driven<Kind extends Trial> {
  choice: Choice<Kind>;
  result: FitResult;
  /** Describes the same trial at another point. */
  describe(choice: Choice, final: Final): FitResult;
}

async function fitChosen<Kind extends Trial>(choice: Choice<Kind>, aside: Study<Kind>["fitAside"]): Promise<Final> {
  try {
    return await (aside?.(choice) ?? choice.trial.fit(choice));
  } catch (error) {
    throw withSeparatingTerms(error, choice.trial.job);
  }
}

/** Tunes, fits and describes a model, wherever the study's rows are. What is `chosen` already needs no tuning. */
export async function drive<Kind extends Trial>(
  study: Study<Kind>,
  options: ModelOptions,
  chosen?: Choice<Kind>,
): Promise<Driven<Kind>> {
  const announce = (stage: string): unknown => options.onProgress?.({ stage, done: 0, total: 1 });
  await pause(options);
  const best = chosen ?? (await choose(study, options));
  await pause(options);
  const choice = options.pickLambda === undefined ? best : movedTo(best, options.pickLambda);
  announce("fitting");
  const final = await fitChosen(choice, chosen ? undefined : study.fitAside);
  await pause(options);
  const nested = options.nested ? await study.nested?.(options, final.fit.family) : undefined;
  if (options.details) announce("diagnosing");
  const stepsOf = await describer({ source: study.source, nested }, choice, final);
  const describe = (other: Choice, its: Final): FitResult => {
    const steps = stepsOf(other, its);
    for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
  };
  const [steps, pace] = [stepsOf(choice, final), pacer()];
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return { choice, result: step.value, describe };
    await pace();
    options.signal?.throwIfAborted();
  }
}
