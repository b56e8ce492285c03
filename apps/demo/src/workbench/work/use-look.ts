import { useMemo, useState } from "preact/hooks";
import { type Latest, useLatest } from "../../ui/use-latest.js";
import { fitter } from "./client.js";
import type { Look, ModelView } from "./model-view.js";
import type { Fitted } from "./use-fit.js";

export interface Looking extends Omit<Latest<unknown>, "output"> {
  look: Look;
  /** The model as it is looked at or, while that is worked out, as it last was. */
  model?: ModelView;
  change(changes: Look): void;
  /** Any fit's model, as it was left. */
  modelOf(fit: Fitted): ModelView;
}

const AS_TUNED: Look = {};

/** How the user looks at a fit: at which λ, and for which features. Each fit keeps its own. */
export function useLook(fitted: Fitted | undefined): Looking {
  const [looks] = useState(() => new WeakMap<Fitted, Look>());
  const [seen] = useState(() => new WeakMap<Fitted, { look: Look; model: ModelView }>());
  const [, redraw] = useState<Look>();
  const look = (fitted && looks.get(fitted)) ?? AS_TUNED;
  const input = useMemo(() => ({ fitted, look }), [fitted, look]);
  const modelOf = (fit: Fitted): ModelView => seen.get(fit)?.model ?? fit.view.chosen;

  const { error, stale, retry } = useLatest(input, async ({ fitted, look }) => {
    if (!fitted || seen.get(fitted)?.look === look) return;
    const asTuned = Object.values(look).every((value) => value === undefined);
    const model = asTuned ? fitted.view.chosen : await fitter.call((api) => api.view(fitted.request, look));
    seen.set(fitted, { look, model });
  });

  function change(changes: Look): void {
    if (!fitted) return;
    looks.set(fitted, { ...looks.get(fitted), ...changes });
    redraw(looks.get(fitted));
  }

  return { look, model: fitted && modelOf(fitted), modelOf, change, error: stale ? undefined : error, stale, retry };
}
