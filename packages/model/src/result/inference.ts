import { type Message, type Notice, note, noticeOf, text, warning } from "@shrinkfit/core";
import { selectColumns } from "@shrinkfit/linalg/internal";
import { describeFamily } from "@shrinkfit/solvers/internal";
import { confidenceIntervals, type Intervals } from "@shrinkfit/validation";
import { targetOf } from "../data/observations.js";
import type { Final } from "../fitting/final.js";
import { fitOptions, type Job } from "../fitting/prepare.js";
import type { Trial } from "../tuning/trial.js";
import type { Inference } from "../types/explanation.js";
import { rounded } from "../words.js";
import { INTERCEPT } from "./effects.js";
import { inputsOfTerm } from "./levels.js";

/** Counts that scatter this much more than their family expects make its intervals a fifth too narrow. */
const OVERDISPERSED = 1.5;

interface Inferred {
  inference?: Inference;
  notices: Notice[];
}

function withheld(reason: Message | string): Inferred {
  return { notices: [warning("no-intervals", text`There are no honest confidence intervals: ${reason}.`)] };
}

function obstacle({ recipe: { options, plan }, sample }: Trial): Message | undefined {
  const choosing = options.auto ? "auto" : options.filter && "filter";
  if (choosing) return text`${{ option: choosing }} chose the terms from these same rows`;
  if (plan.roles.group !== undefined) return text`the rows of one ${{ column: plan.roles.group }} are not independent`;
  return sample.sample.rows < plan.rows.used ? text`they need all the rows in memory` : undefined;
}

function doubts({ recipe: { options } }: Job, { fit }: Final, { dispersion }: Intervals, absent: number): Notice[] {
  const { traits, link } = describeFamily(fit.family);
  const counts = link === "log" && traits.rowwise && !traits.dispersed;
  const scatter = `The target scatters ${rounded(dispersion)} times as much as its family expects, so the intervals are too narrow`;
  return [
    counts &&
      dispersion > OVERDISPERSED &&
      warning("overdispersed", text`${scatter}; try ${{ option: "family", value: "negative-binomial" }}.`),
    options.timeColumn !== undefined &&
      warning(
        "dependent-rows",
        "The intervals take the rows to be independent. If neighbours in time are alike, they are too narrow.",
      ),
    absent > 0 &&
      note(
        "determined-terms",
        `No interval exists for ${absent} of the terms, which are constant or follow from others.`,
      ),
  ].filter((notice) => notice !== false);
}

/** The intervals that `confidence` asks for, of every term but those of the reference levels' features. */
export function infer(trial: Trial, final: Final, references: ReadonlySet<number>): Inferred {
  const { recipe, learned, job } = trial;
  const { confidence: level, lower, upper } = recipe.options;
  if (level === undefined) return { notices: [] };
  const reason = obstacle(trial);
  if (reason || !job) return withheld(reason ?? "no fit can be made of the rows at hand");

  const { terms, names } = recipe.layout;
  const positions = [...learned.kept.keys()].filter((j) => !terms[learned.kept[j]].some(([at]) => references.has(at)));
  const { x } = job.prepared;
  const { weights, offset, intercept, threads, signal } = fitOptions(recipe, job.data);
  const unpenalized = final.fit.lambda === 0 && !final.subset && !lower && !upper;
  const options = { family: final.fit.family, weights, offset, intercept, threads, signal, level, unpenalized };
  let found: Intervals;
  try {
    found = confidenceIntervals(
      positions.length < x.columns ? selectColumns(x, positions) : x,
      targetOf(job.data),
      options,
    );
  } catch (error) {
    const { code, message } = noticeOf(error);
    if (code !== "no-intervals") throw error;
    return withheld(message);
  }
  const listed = found.coefficients.flatMap((interval, a) => {
    const k = learned.kept[positions[a]];
    return interval ? [{ name: names[k], columns: inputsOfTerm(recipe, k), ...interval }] : [];
  });
  return {
    inference: {
      level,
      method: unpenalized ? "maximum likelihood" : "debiased lasso",
      terms: [...(found.intercept ? [{ name: INTERCEPT, columns: [], ...found.intercept }] : []), ...listed],
    },
    notices: doubts(job, final, found, positions.length - listed.length),
  };
}
