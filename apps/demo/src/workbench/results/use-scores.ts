import { useMemo, useState } from "preact/hooks";
import { useLatest } from "../../ui/use-latest.js";
import { type Choices, keyOf, type Request } from "../request.js";
import { scorer } from "../work/client.js";
import type { Look, ModelView } from "../work/model-view.js";
import type { Fitted } from "../work/use-fit.js";

/** The options that deal the rows into folds, and change nothing else. */
const DEALING = ["folds", "seed", "split", "repeats", "testShare"];

type Scored = Pick<ModelView, "scores" | "folds">;

/** What scores a fit's model, at its λ, on the folds of another fit. */
function onFoldsOf(standard: Fitted, fit: Fitted, { look }: ModelView): [Request, Look] {
  const { choices } = standard.request;
  const { validation } = fit.view;
  const dealing: Choices = {
    ...Object.fromEntries(DEALING.map((option) => [option, choices[option]])),
    // `auto` picks its own number of folds.
    ...(choices.auto === true && { folds: choices.folds ?? standard.view.chosen.folds?.count }),
  };
  return [
    { ...fit.request, choices: { ...fit.request.choices, ...dealing } },
    { lambda: look.lambda ?? validation?.grid[validation.index], cutoff: look.cutoff },
  ];
}

export interface Scores {
  /** A fit's scores on the standard's folds; nothing if it has none there, or none yet. */
  scoresOf(fit: Fitted): ModelView["scores"] | undefined;
  pending: boolean;
}

/** Scores fits on one fit's folds. Those that had other folds are cross-validated again, in a worker of their own. */
export function useScores(standard: Fitted, fits: readonly Fitted[], modelOf: (fit: Fitted) => ModelView): Scores {
  const [known] = useState(() => new Map<string, Scored | undefined>());
  const wanted = standard.view.chosen.folds?.key;
  const isOnThem = (scored?: Scored): boolean => wanted !== undefined && scored?.folds?.key === wanted;
  const jobs = new Map(
    fits
      .filter((fit) => wanted !== undefined && !isOnThem(modelOf(fit)) && !fit.request.choices.auto)
      .map((fit) => {
        const [request, look] = onFoldsOf(standard, fit, modelOf(fit));
        return [fit, { request, look, key: keyOf(request.source, { ...request.choices, look }) }];
      }),
  );
  const keys = Array.from(jobs.values(), ({ key }) => key).join();

  const { stale } = useLatest(
    useMemo(() => [...jobs.values()], [keys]),
    async (list) => {
      for (const { request, look, key } of list.filter((job) => !known.has(job.key))) {
        // A fit that cannot be made on these folds is listed without a score.
        known.set(key, await scorer.call((api) => api.scores(request, look)).catch(() => undefined));
      }
    },
  );

  return {
    scoresOf: (fit) => [modelOf(fit), known.get(jobs.get(fit)?.key ?? "")].find(isOnThem)?.scores,
    pending: stale,
  };
}
