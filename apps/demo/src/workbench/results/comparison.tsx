import { formatNumber } from "@shrinkfit/plots";
import { Card } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { given, type Request } from "../request.js";
import { columnsIn } from "../settings/roles.js";
import { choiceLabel, OPTIONS } from "../wording.js";
import type { ModelView } from "../work/model-view.js";
import type { Fitted } from "../work/use-fit.js";
import { useScores } from "./use-scores.js";

/** What a fit changed from the defaults, in the words of the controls. */
function describe({ source, choices }: Request): string {
  const changes = given({ ...source.reading, ...choices, target: undefined }).map(([option, value]) => {
    const { label, accepts } = OPTIONS[option];
    if (accepts.shape === "switch") return value ? label : `No ${label.toLowerCase()}`;
    const values = [value].flat().map((item) => (Array.isArray(item) ? item.join(" × ") : String(item)));
    return `${label}: ${values.map((item) => choiceLabel(option, item)).join(", ")}`;
  });
  return changes.join("; ") || "The defaults";
}

function subjectOf({ request: { source, choices } }: Fitted): string {
  return `${columnsIn(choices.target).join(", ")} in ${source.file.name}`;
}

export interface HistoryProps {
  history: readonly Fitted[];
  shown?: Fitted;
  modelOf(fit: Fitted): ModelView;
}

/** The latest fits. Those of one target in one file are scored on the same folds. */
export function Comparison(props: HistoryProps & { onReturn(request: Request): void }): VNode {
  const { history, shown, modelOf, onReturn } = props;
  const current = shown ?? (history.at(-1) as Fitted);
  const rivals = history.filter((fit) => subjectOf(fit) === subjectOf(current));
  // A search takes long to repeat, so the others come to its folds.
  const standard = [current, ...rivals.toReversed()].find((fit) => fit.request.choices.auto) ?? current;
  const { scoresOf, pending } = useScores(standard, rivals, modelOf);
  const measures = Object.keys(modelOf(standard).scores);
  const heads = ["λ", "features", ...measures];
  const how = standard.view.validation?.description;

  function whyNoScore(fit: Fitted): string | undefined {
    if (!rivals.includes(fit)) return `predicts ${subjectOf(fit)}`;
    if (scoresOf(fit)) return undefined;
    return pending ? "scoring…" : "cannot be scored on these rows and folds";
  }

  return (
    <Card
      title="Fits so far"
      caption={how && `Held-out scores for ${subjectOf(standard)}, all by the same ${how} as fit ${standard.number}.`}
    >
      <div class="scroll comparison">
        <table aria-label="Fits so far" aria-busy={pending}>
          <thead>
            <tr>
              <th scope="col">fit</th>
              {heads.map((name) => (
                <th key={name} scope="col" class="number">
                  {name}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {history.toReversed().map((fit) => {
              const { model, kept } = modelOf(fit);
              const reason = whyNoScore(fit);
              return (
                <tr key={fit.number} aria-current={fit === shown}>
                  <th scope="row">
                    <span class="badge">{fit.number}</span> {describe(fit.request)}
                  </th>
                  {[model.lambda, kept, ...(reason ? [] : measures.map((name) => scoresOf(fit)?.[name]))].map(
                    (value, k) => (
                      <td key={k} class="number" data-name={heads[k]}>
                        {formatNumber(value ?? Number.NaN)}
                      </td>
                    ),
                  )}
                  {reason && measures.length > 0 && (
                    <td class="hint reason" colSpan={measures.length}>
                      {reason}
                    </td>
                  )}
                  <td class="number">
                    <button
                      type="button"
                      class="button"
                      aria-label={`Go back to fit ${fit.number}`}
                      disabled={fit === shown}
                      onClick={() => onReturn({ ...fit.request })}
                    >
                      {fit === shown ? "Shown" : "Go back"}
                    </button>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
