import { quote } from "@shrinkfit/core";
import { formatNumber, formatPercent } from "@shrinkfit/plots";
import { type Tile, Tiles } from "@shrinkfit/plots/panels";
import type { Model, Prediction, Reason } from "@shrinkfit/predict";
import { sort } from "d3-array";
import type { VNode } from "preact";
import type { PredictProps } from "./from-file.js";

const MOST_CLASSES = 3;

/** With several targets, each part of a prediction has a value for each. This takes one target's. */
function partFor(whole: Prediction<unknown>, target: string, { targets }: Model): Prediction {
  if (!targets) return whole as Prediction;
  const parts = Object.entries(whole).map(([key, value]) => [key, Array.isArray(value) ? value : value[target]]);
  return Object.fromEntries(parts);
}

function tiles(part: Prediction, target: string, { model, options }: PredictProps): Tile[] {
  const { prediction, lower, upper, probabilities = {}, survival = {} } = part;
  const likeliest = sort(Object.entries(probabilities), ([, chance]) => -chance).slice(0, MOST_CLASSES);
  const range =
    typeof lower === "number" && typeof upper === "number" && `${formatNumber(lower)} to ${formatNumber(upper)}`;
  return [
    {
      label: model.baseline ? "relative risk" : `predicted ${target}`,
      value: model.labels ? String(prediction) : Number(prediction),
    },
    ...(options.interval ? [{ label: `${formatPercent(options.interval)} interval`, value: range || "none" }] : []),
    ...likeliest.map(([label, chance]) => ({ label: `chance of ${label}`, value: formatPercent(chance) })),
    ...Object.entries(survival).map(([time, chance]) => ({
      label: `survival to ${time}`,
      value: formatPercent(chance),
    })),
  ];
}

/** What a contribution adds to. */
function scaleOf({ link, labels, baseline }: Model, { prediction }: Prediction, target: string): string {
  if (link === "identity") return target;
  if (link === "log") return `the logarithm of ${baseline ? "the risk" : target}`;
  return link === "logit" ? `the log odds of ${labels?.[1] ?? target}` : `the score of ${prediction}`;
}

function Reasons({ reasons, rest, scale }: { reasons: readonly Reason[]; rest: number; scale: string }): VNode {
  const rows = [...reasons, ...(rest ? [{ column: "(all the others)", contribution: rest }] : [])];
  const largest = Math.max(...rows.map(({ contribution }) => Math.abs(contribution))) || 1;
  return (
    <table class="reasons">
      <caption class="hint">Reasons: what each column adds to {scale}, against the average row.</caption>
      <tbody>
        {rows.map(({ column, contribution }) => (
          <tr key={column}>
            <th scope="row">{column}</th>
            <td>
              <i
                class={contribution < 0 ? "lowers" : "raises"}
                style={{ width: `${(50 * Math.abs(contribution)) / largest}%` }}
              />
            </td>
            <td class="number">
              {contribution > 0 && "+"}
              {formatNumber(contribution)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What one row predicts, how sure that is, and why. */
export function Answer({ prediction, ...props }: PredictProps & { prediction: Prediction<unknown> }): VNode {
  const { model } = props;
  const doubts = [
    ...(prediction.outside ?? []).map((name) => `${quote(name)} is far outside the training range.`),
    ...(prediction.unseen ?? []).map((name) => `The model does not know this label of ${quote(name)}.`),
  ];
  return (
    <section class="stack answer" aria-label="Its prediction">
      {(model.targets ?? [model.target]).map((target) => {
        const part = partFor(prediction, target, model);
        return (
          <div key={target} class="stack">
            <div aria-live="polite">
              <Tiles tiles={tiles(part, target, props)} />
            </div>
            {part.reasons && (
              <Reasons reasons={part.reasons} rest={part.rest ?? 0} scale={scaleOf(model, part, target)} />
            )}
          </div>
        );
      })}
      {doubts.length > 0 && <p class="problem">{doubts.join(" ")}</p>}
    </section>
  );
}
