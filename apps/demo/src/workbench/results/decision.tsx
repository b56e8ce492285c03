import * as Plot from "@observablehq/plot";
import { colors, type Figure, formatNumber, measureName } from "@shrinkfit/plots";
import { type ClassCurves, precisionOf, recallOf } from "@shrinkfit/plots/digest";
import { Card, type Tile, Tiles } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/chart.js";
import { Slider } from "../../ui/fields.js";
import { Cursor } from "../../ui/overlays.js";
import type { Look, ModelView } from "../work/model-view.js";

const STEP = 0.005;
const RULES = [
  ["Best F1", "f1"],
  ["Best balance", "balanced"],
] as const;
const AT_THE_CUTOFF = ["cutoff", ...["precision", "recall", "f1", "accuracy"].map(measureName)];

/** The curves of the positive class, if the model decides between two and rows were held out. */
export function positiveClass({ model, heldOut }: ModelView): ClassCurves | undefined {
  return model.labels?.length === 2 ? heldOut.classes?.[0] : undefined;
}

/** Whether a tile stands beside the cutoff that it depends on, and not in the summary. */
export function isDecisionTile({ label }: Tile, view: ModelView): boolean {
  return positiveClass(view) !== undefined && AT_THE_CUTOFF.includes(label);
}

function cutoffFigure({ label, outcomes }: ClassCurves): Figure {
  const curve = (y: typeof recallOf, stroke: string): Plot.Markish =>
    Plot.line(outcomes, { x: "cutoff", y, stroke, strokeWidth: 2, curve: "step-after" });
  return {
    title: "Precision and recall against the cutoff",
    caption: "On held-out rows. Drag across to set the cutoff.",
    legend: [
      { label: "precision", color: colors.blue },
      { label: "recall", color: colors.orange },
    ],
    plot: () => ({
      height: 240,
      x: { label: `probability of ${label}`, domain: [0, 1] },
      y: { domain: [0, 1] },
      marks: [curve(precisionOf, colors.blue), curve(recallOf, colors.orange)],
    }),
  };
}

interface DecisionProps {
  view: ModelView;
  positive: ClassCurves;
  look: Look;
  onLook(changes: Look): void;
}

/** Where a probability turns into a prediction. The cutoff is saved with the model. */
export function Decision({ view, positive, look, onLook }: DecisionProps): VNode {
  const cutoff = typeof look.cutoff === "number" ? look.cutoff : (view.model.cutoff ?? 0.5);
  const snap = (to: number): void =>
    onLook({ cutoff: Number(Math.min(Math.max(Math.round(to / STEP) * STEP, STEP), 1 - STEP).toFixed(3)) });
  return (
    <div class="pairs">
      <Card
        title="Deciding"
        caption={`A row is predicted “${positive.label}” when its probability reaches the cutoff.`}
      >
        <Slider
          label="Cutoff"
          text={formatNumber(cutoff)}
          position={cutoff}
          min={STEP}
          max={1 - STEP}
          step={STEP}
          onInput={snap}
        />
        <div class="buttons">
          {RULES.map(([label, rule]) => (
            <button
              key={rule}
              type="button"
              class="button"
              aria-pressed={look.cutoff === rule}
              onClick={() => onLook({ cutoff: look.cutoff === rule ? undefined : rule })}
            >
              {label}
            </button>
          ))}
        </div>
        <Tiles tiles={view.tiles.filter((tile) => isDecisionTile(tile, view) && tile.label !== "cutoff")} />
      </Card>
      <Chart figure={useMemo(() => cutoffFigure(positive), [positive])}>
        <Cursor at={cutoff} onMove={snap} />
      </Chart>
    </div>
  );
}
