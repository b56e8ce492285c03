import { formatNumber } from "@shrinkfit/plots";
import type { ComponentChildren, VNode } from "preact";
import { capitalized } from "./wording.js";
import type { Work } from "./work/use-fit.js";

interface DockProps {
  work: Work;
  cancelled: boolean;
  /** The parts of the page that can be jumped to, by the id of each. */
  places: readonly string[];
  onCancel(): void;
  onRestart(): void;
  /** What went wrong. */
  children: ComponentChildren;
}

function words({ progress, fitted }: Work, cancelled: boolean): string {
  if (progress) return `${capitalized(progress.stage)}…`;
  if (cancelled) return fitted ? "Cancelled. The last model is kept." : "Cancelled";
  if (!fitted) return "";
  const { validation, milliseconds } = fitted.view;
  return `${validation?.criterion === "cv" ? "Cross-validated" : "Fitted"} in ${formatNumber(Math.round(milliseconds))} ms`;
}

/** It rides along the bottom of the screen, so that errors, progress and Cancel are in view wherever the user is. */
export function Dock({ work, cancelled, places, onCancel, onRestart, children }: DockProps): VNode {
  const { progress } = work;
  const active = Boolean(progress) || cancelled;
  return (
    <div class={active ? "card dock active" : "card dock"}>
      {children}
      <div class="status">
        <div>
          <p class="hint" role="status">
            {words(work, cancelled)}
          </p>
          {progress && <progress aria-label="Progress" value={progress.done} max={progress.total} />}
        </div>
        {active && (
          <button type="button" class="button" onClick={progress ? onCancel : onRestart}>
            {progress ? "Cancel" : "Start again"}
          </button>
        )}
        <nav aria-label="On this page">
          {places.map((place) => (
            <button key={place} type="button" onClick={() => document.getElementById(place)?.scrollIntoView()}>
              {capitalized(place)}
            </button>
          ))}
        </nav>
      </div>
    </div>
  );
}
