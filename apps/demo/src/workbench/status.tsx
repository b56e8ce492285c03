import { formatNumber } from "@shrinkfit/plots";
import type { VNode } from "preact";
import type { Work } from "./use-fit.js";

interface StatusProps {
  work: Work;
  onCancel(): void;
  onRetry(): void;
}

function words({ progress, fitted, cancelled }: Work): string {
  if (progress) return `${progress.stage[0].toUpperCase()}${progress.stage.slice(1)}…`;
  if (fitted) return `Cross-validated in ${formatNumber(Math.round(fitted.view.milliseconds))} ms`;
  return cancelled ? "Cancelled" : "";
}

export function Status({ work, onCancel, onRetry }: StatusProps): VNode {
  const { progress, cancelled } = work;
  return (
    <div class="status">
      <div>
        <p class="hint" role="status">
          {words(work)}
        </p>
        {progress && <progress aria-label="Progress" value={progress.done} max={progress.total} />}
      </div>
      {(progress || cancelled) && (
        <button type="button" class="button" onClick={progress ? onCancel : onRetry}>
          {progress ? "Cancel" : "Start again"}
        </button>
      )}
    </div>
  );
}
